"""Asynchronous generators, and the awaitables that run them."""

from typing import Any, NoReturn

from _awaiting import Awaitable
from _delegates import exception_to_throw, is_pending_stop
from _exceptions import raise_kind
from _intrinsics import DONE, RUNTIME_ERROR, Pending, Raised, fail, inline, propagate, take_field
from _raising import swallow_pending
from _resumable import FINISHED, Resumable, replace_escaping
from _runtime import pending_instance
from _text import concat
from _versions import CLOSING_AN_ASYNC_STEP_THROWS, THROW_STARTS_ASYNC_STEP


class async_generator(Resumable):
    """Running it gives what it awaits as items, and `DONE` both at a `yield` and at the end."""

    __unsupported__ = "__class_getitem__ ag_await ag_code ag_frame ag_suspended"
    _KIND = "async generator"

    @inline
    def __setup__(self) -> None:
        Resumable.__setup__(self)
        self._busy = False
        self._closed = False

    @inline
    def __aiter__(self) -> Any:
        return self

    @inline
    def __anext__(self) -> Any:
        return async_generator_asend(self, None)

    def asend(self, value: Any, /) -> Any:
        return async_generator_asend(self, value)

    def athrow(self, kind: Any, value: Any = None, trace: Any = None, /) -> Any:
        return async_generator_athrow(self, exception_to_throw(kind, value, trace))

    def aclose(self) -> Any:
        return async_generator_athrow(self, None)

    @property
    def ag_running(self) -> bool:
        return self._busy

    @inline
    def _take_yielded(self) -> Any:
        return DONE

    @inline
    def _take_result(self) -> None:
        return None

    def _check_escaping(self) -> None:
        Resumable._check_escaping(self)
        if isinstance(pending_instance(), StopAsyncIteration):
            replace_escaping(self._KIND, " raised StopAsyncIteration")


class _Step(Awaitable):
    """One run of an asynchronous generator, up to its next `yield`."""

    def __setup__(self) -> None:
        self._started = False
        self._over = False

    @inline
    def __await__(self) -> Any:
        return self

    def _take_result(self) -> Any:
        return take_field(self._generator, "_value")

    @inline
    def _start(self) -> None:
        if self._generator._busy:
            self._over = THROW_STARTS_ASYNC_STEP or isinstance(self, async_generator_athrow)
            fail(RUNTIME_ERROR, concat(self._name(), "(): asynchronous generator is already running"))
        self._started = True
        self._generator._busy = True

    @inline
    def _end(self, is_over: bool) -> None:
        self._over = is_over
        self._generator._busy = False

    @inline
    def _resume(self, value: Any, error: Raised, closing: bool, may_end: bool) -> Any:
        """Without `may_end` the step can be used again after the `yield`."""
        generator = self._generator
        try:
            item = generator._send(value) if error is None else generator._throw(error, closing)
        except Pending:
            self._end(may_end)
            if not is_pending_stop(error):
                propagate()
            swallow_pending(has_left_generator=True)
            generator._value = error.value
            return DONE
        if item is DONE:
            self._end(may_end)
            if generator._state == FINISHED:
                raise_kind(StopAsyncIteration)
        return item

    def _close(self) -> None:
        if CLOSING_AN_ASYNC_STEP_THROWS and not self._over:
            try:
                item = self._throw(GeneratorExit(), True)
            except Pending:
                if not _discard_exit():
                    propagate()
                return
            if item is not DONE:
                fail(RUNTIME_ERROR, "coroutine ignored GeneratorExit")
        self._over = True


def _discard_exit() -> bool:
    if isinstance(pending_instance(), (GeneratorExit, StopAsyncIteration)):
        swallow_pending(has_left_generator=True)
        return True
    return False


def _fail_reused(names: str) -> NoReturn:
    fail(RUNTIME_ERROR, concat("cannot reuse already awaited ", names))


class async_generator_asend(_Step):
    __release_order__ = "_generator _argument"

    @inline
    def __init__(self, generator: Any, value: Any) -> None:
        self._generator = generator
        self._argument = value

    def _name(self) -> str:
        return "anext"

    def _send(self, value: Any) -> Any:
        if self._over:
            _fail_reused("__anext__()/asend()")
        if not self._started:
            self._start()
            if value is None:
                value = self._argument
        self._generator._busy = True
        return self._resume(value, None, False, True)

    def _throw(self, error: Raised, closing: bool) -> Any:
        if self._over:
            _fail_reused("__anext__()/asend()")
        if THROW_STARTS_ASYNC_STEP and not self._started:
            self._start()
        return self._resume(None, error, closing, True)


class async_generator_athrow(_Step):
    """`aclose` has no error."""

    __release_order__ = "_generator _error"

    def __init__(self, generator: Any, error: Raised) -> None:
        self._generator = generator
        self._error = error
        self._empty = False

    def _send(self, value: Any) -> Any:
        if self._over:
            _fail_reused("aclose()/athrow()")
        generator = self._generator
        if generator._state == FINISHED:
            self._over = True
            self._empty = True
            return DONE
        error = self._error
        if self._started:
            return (
                self._resume_closing(value, None, False, True)
                if error is None
                else self._resume(value, None, False, False)
            )
        if not generator._busy:
            if generator._closed:
                self._over = True
                raise_kind(StopAsyncIteration)
            if value is not None:
                fail(RUNTIME_ERROR, "can't send non-None value to a just-started coroutine")
        self._start()
        if error is None:
            generator._closed = True
            return self._resume_closing(None, GeneratorExit(), False, True)
        return self._resume(None, error, False, True)

    def _name(self) -> str:
        return "aclose" if self._error is None else "athrow"

    def _throw(self, error: Raised, closing: bool) -> Any:
        if self._over:
            _fail_reused("aclose()/athrow()")
        if THROW_STARTS_ASYNC_STEP and not self._started:
            self._start()
        if self._error is None:
            return self._resume_closing(None, error, closing, THROW_STARTS_ASYNC_STEP)
        return self._resume(None, error, closing, THROW_STARTS_ASYNC_STEP)

    def _resume_closing(self, value: Any, error: Raised, closing: bool, may_end: bool) -> Any:
        generator = self._generator
        try:
            item = generator._send(value) if error is None else generator._throw(error, closing)
        except Pending:
            if may_end:
                self._end(True)
            if _discard_exit():
                return DONE
            propagate()
        if item is DONE and generator._state != FINISHED:
            self._end(True)
            fail(RUNTIME_ERROR, "async generator ignored GeneratorExit")
        if item is DONE and may_end:
            self._end(True)
        return item

    def _take_result(self) -> Any:
        if self._error is None or self._empty:
            return None
        return take_field(self._generator, "_value")
