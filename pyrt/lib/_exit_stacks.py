"""`contextlib.ExitStack` and `AsyncExitStack`."""

from abc import ABCMeta
from typing import Any, NoReturn

from _intrinsics import (
    TYPE_ERROR,
    Raised,
    array_set_length,
    array_swap,
    array_take,
    clone,
    cold,
    fail,
    has_method,
    type_of,
)
from _raising import traceback_of
from _runtime import handled, rethrow_instance
from _sequences import length_of, push


class _Stack(metaclass=ABCMeta):
    """Its array "items" holds `(is_async, exit)` pairs."""

    __unsupported__ = "__class_getitem__ __mro__"

    def __init__(self) -> None:
        pass

    def _add(self, is_async: bool, leave: Any) -> None:
        push(self, (is_async, leave))

    def _take_last(self) -> Any:
        last = length_of(self) - 1
        array_set_length(self, "items", last)
        return array_take(self, "items", last)

    def pop_all(self) -> Any:
        successor = clone(self, None)
        array_swap(self, "items", successor, "items")
        return successor

    def push(self, exit: Any) -> Any:
        self._add(False, exit.__exit__ if has_method(exit, "__exit__") else exit)
        return exit

    def enter_context(self, cm: Any) -> Any:
        if not has_method(cm, "__enter__") or not has_method(cm, "__exit__"):
            _fail_unmanaged(type_of(cm), "")
        value = cm.__enter__()
        self._add(False, cm.__exit__)
        return value

    def callback(self, callback: Any, /, *args: Any, **keywords: Any) -> Any:
        def leave(kind: Any, error: Any, trace: Any) -> None:
            callback(*args, **keywords)

        self._add(False, leave)
        return callback


@cold
def _fail_unmanaged(cls: Any, kind: str) -> NoReturn:
    name = f"{cls.__module__}.{cls.__qualname__}"
    fail(TYPE_ERROR, f"'{name}' object does not support the {kind}context manager protocol")


class _Unwinding:
    """The exception that is passing through the exits, as it would through nested `with` statements."""

    def __init__(self, error: Raised) -> None:
        self._error = error
        self._received = error is not None
        self._outer = handled()
        self._is_new = False

    def call(self, leave: Any) -> Any:
        error = self._error
        if error is None:
            return leave(None, None, None)
        return leave(type_of(error), error, traceback_of(error))

    def answer(self, suppressed: Any) -> None:
        if suppressed:
            self._error = None
            self._is_new = False

    def replace(self, error: Raised) -> None:
        link = error
        while (context := link.__context__) is not None and context is not self._error:
            if context is self._outer:
                link.__context__ = self._error
                break
            link = context
        self._error = error
        self._is_new = True

    def finish(self) -> bool:
        error = self._error
        if self._is_new and error is not None:
            rethrow_instance(error)
        return self._received and error is None


class ExitStack(_Stack):
    __module__ = "contextlib"

    def __enter__(self) -> Any:
        return self

    def __exit__(self, kind: Any, error: Any, trace: Any) -> bool:
        unwinding = _Unwinding(error)
        while length_of(self) > 0:
            leave = self._take_last()[1]
            try:
                unwinding.answer(unwinding.call(leave))
            except BaseException as raised:
                unwinding.replace(raised)
        return unwinding.finish()

    def close(self) -> None:
        self.__exit__(None, None, None)


class AsyncExitStack(_Stack):
    __module__ = "contextlib"

    async def enter_async_context(self, cm: Any) -> Any:
        if not has_method(cm, "__aenter__") or not has_method(cm, "__aexit__"):
            _fail_unmanaged(type_of(cm), "asynchronous ")
        value = await cm.__aenter__()
        self._add(True, cm.__aexit__)
        return value

    def push_async_exit(self, exit: Any) -> Any:
        self._add(True, exit.__aexit__ if has_method(exit, "__aexit__") else exit)
        return exit

    def push_async_callback(self, callback: Any, /, *args: Any, **keywords: Any) -> Any:
        async def leave(kind: Any, error: Any, trace: Any) -> None:
            await callback(*args, **keywords)

        self._add(True, leave)
        return callback

    async def __aenter__(self) -> Any:
        return self

    async def __aexit__(self, kind: Any, error: Any, trace: Any) -> bool:
        unwinding = _Unwinding(error)
        while length_of(self) > 0:
            is_async, leave = self._take_last()
            try:
                answer = unwinding.call(leave)
                unwinding.answer(await answer if is_async else answer)
            except BaseException as raised:
                unwinding.replace(raised)
        return unwinding.finish()

    async def aclose(self) -> None:
        await self.__aexit__(None, None, None)
