"""Tools for `with` statements."""

import sys
from abc import ABC, abstractmethod
from functools import update_wrapper
from typing import Any, NoReturn

from _aliases import GenericAlias
from _exceptions import raise_after
from _exit_stacks import AsyncExitStack, ExitStack
from _intrinsics import (
    ATTRIBUTE_ERROR,
    DONE,
    RUNTIME_ERROR,
    cold,
    fail,
    fresh,
    holds_frames,
    inline,
    is_dynamic,
    keeps_locals,
    take_field,
)
from _iteration import step
from _versions import (
    FINISHED_GENERATOR_KEEPS_CALLER,
    MANAGER_CLOSES_ITS_GENERATOR,
    SUPPRESS_SPLITS_BASE_GROUPS,
    SUPPRESS_SPLITS_GROUPS,
)

__all__ = [
    "AbstractAsyncContextManager",
    "AbstractContextManager",
    "AsyncExitStack",
    "ContextDecorator",
    "ExitStack",
    "aclosing",
    "asynccontextmanager",
    "closing",
    "contextmanager",
    "nullcontext",
    "redirect_stderr",
    "redirect_stdout",
    "suppress",
]


class AbstractContextManager(ABC):
    __structure__ = "__enter__ __exit__"

    @classmethod
    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, None)

    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, kind: Any, error: Any, trace: Any) -> Any:
        return None


class AbstractAsyncContextManager(ABC):
    __structure__ = "__aenter__ __aexit__"

    @classmethod
    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, None)

    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, kind: Any, error: Any, trace: Any) -> Any:
        return None


class ContextDecorator:
    def _for_one_call(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        def inner(*args: Any, **keywords: Any) -> Any:
            with self._for_one_call():
                return func(*args, **keywords)

        return update_wrapper(inner, func)


class _GeneratorManager:
    __unsupported__ = "__abstractmethods__ __class_getitem__ __mro__ args func kwds"
    __release_order__ = "_function _args _keywords"

    @inline
    def __init__(self, function: Any, /, *args: Any, **keywords: Any) -> None:
        self.gen = function(*args, **keywords)
        self._function = function
        self._args = args
        self._keywords = keywords
        self._is_entered = False

    @inline
    def _forget_call(self) -> None:
        """CPython deletes these attributes on entry, so a manager serves only once."""
        self._require_call("args")
        self._is_entered = True
        if keeps_locals():
            take_field(self, "_args")
            take_field(self, "_keywords")
            take_field(self, "_function")

    @inline
    def _require_call(self, name: str) -> None:
        if self._is_entered:
            fail(ATTRIBUTE_ERROR, f"'{type(self).__name__}' object has no attribute '{name}'")

    def _for_one_call(self) -> Any:
        self._require_call("func")
        return type(self)(self._function, *self._args, **self._keywords)


@cold
def _fail_without_yield(stop: Any) -> NoReturn:
    raise_after(RuntimeError("generator didn't yield"), stop, True)


@inline
def _leave_in_cycle(error: Any) -> None:
    """In CPython its traceback now holds the frame of `__exit__`, which holds it."""
    if holds_frames() and not is_dynamic(error):
        error._itself = error


def _is_passed_on(raised: Any, thrown: Any) -> bool:
    """Whether the generator only let the exception out, perhaps as the error that replaces a stop."""
    if raised is thrown:
        return True
    is_stop = isinstance(thrown, (StopIteration, StopAsyncIteration))
    return is_stop and isinstance(raised, RuntimeError) and raised.__cause__ is thrown


class _GeneratorContextManager(_GeneratorManager, ContextDecorator):
    @inline
    def __enter__(self) -> Any:
        self._forget_call()
        value = step(self.gen)
        if value is DONE:
            _fail_without_yield(StopIteration())
        return value

    @inline
    def __exit__(self, kind: Any, error: Any, trace: Any) -> bool:
        if kind is not None:
            return self._throw_in(kind() if error is None else error)
        if step(self.gen) is not DONE:
            if MANAGER_CLOSES_ITS_GENERATOR:
                self.gen.close()
            fail(RUNTIME_ERROR, "generator didn't stop")
        return False

    def _throw_in(self, error: Any) -> bool:
        try:
            self.gen.throw(error)
        except BaseException as raised:
            if _is_passed_on(raised, error):
                return False
            if FINISHED_GENERATOR_KEEPS_CALLER:
                _leave_in_cycle(error)
            if isinstance(raised, StopIteration):
                return True
            raise
        if MANAGER_CLOSES_ITS_GENERATOR:
            self.gen.close()
        fail(RUNTIME_ERROR, "generator didn't stop after throw()")


class _AsyncGeneratorContextManager(_GeneratorManager):
    def __call__(self, func: Any) -> Any:
        async def inner(*args: Any, **keywords: Any) -> Any:
            async with self._for_one_call():
                return await func(*args, **keywords)

        return update_wrapper(inner, func)

    async def __aenter__(self) -> Any:
        self._forget_call()
        async for value in self.gen:
            return value
        _fail_without_yield(StopAsyncIteration())

    async def __aexit__(self, kind: Any, error: Any, trace: Any) -> bool:
        if kind is None:
            async for _ in self.gen:
                if MANAGER_CLOSES_ITS_GENERATOR:
                    await self.gen.aclose()
                fail(RUNTIME_ERROR, "generator didn't stop")
            return False
        thrown = kind() if error is None else error
        try:
            await self.gen.athrow(thrown)
        except BaseException as raised:
            if _is_passed_on(raised, thrown):
                return False
            if isinstance(raised, StopAsyncIteration):
                return True
            raise
        if MANAGER_CLOSES_ITS_GENERATOR:
            await self.gen.aclose()
        fail(RUNTIME_ERROR, "generator didn't stop after athrow()")


@fresh
def contextmanager(func: Any) -> Any:
    def helper(*args: Any, **keywords: Any) -> Any:
        return _GeneratorContextManager(func, *args, **keywords)

    return update_wrapper(helper, func)


@fresh
def asynccontextmanager(func: Any) -> Any:
    def helper(*args: Any, **keywords: Any) -> Any:
        return _AsyncGeneratorContextManager(func, *args, **keywords)

    return update_wrapper(helper, func)


class closing(AbstractContextManager):
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *details: object) -> None:
        self.thing.close()


class aclosing(AbstractAsyncContextManager):
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, *details: object) -> None:
        await self.thing.aclose()


class nullcontext(AbstractContextManager):
    __unsupported__ = "__mro__"

    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *details: object) -> None:
        return None

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, *details: object) -> None:
        return None


class suppress(AbstractContextManager):
    def __init__(self, *exceptions: Any) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        return None

    def __exit__(self, kind: Any, error: Any, trace: Any) -> bool:
        if kind is None or issubclass(kind, self._exceptions):
            return kind is not None
        if SUPPRESS_SPLITS_GROUPS and isinstance(error, BaseExceptionGroup):
            if SUPPRESS_SPLITS_BASE_GROUPS or isinstance(error, ExceptionGroup):
                rest = error.split(self._exceptions)[1]
                if rest is None:
                    return True
                _leave_in_cycle(rest)
                raise rest
        return False


class _Redirection(AbstractContextManager):
    __unsupported__ = "__mro__"
    __release_order__ = "_target _replaced __dict__"

    def __init__(self, new_target: Any) -> None:
        self._target = new_target
        self._replaced = []


class redirect_stdout(_Redirection):
    def __enter__(self) -> Any:
        self._replaced.append(sys.stdout)
        sys.stdout = self._target
        return self._target

    def __exit__(self, *details: object) -> None:
        sys.stdout = self._replaced.pop()


class redirect_stderr(_Redirection):
    def __enter__(self) -> Any:
        self._replaced.append(sys.stderr)
        sys.stderr = self._target
        return self._target

    def __exit__(self, *details: object) -> None:
        sys.stderr = self._replaced.pop()
