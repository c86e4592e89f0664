"""The classes of generators and coroutines. `_resumable.py` has how they run."""

from typing import Any, NoReturn

from _async_generators import async_generator as async_generator
from _awaiting import coroutine_wrapper
from _delegates import (
    Delegate,
    exception_to_throw,
)
from _intrinsics import (
    DONE,
    RUNTIME_ERROR,
    TYPE_ERROR,
    fail,
    inline,
    noinline,
    take_field,
)
from _resumable import SUSPENDED, Resumable
from _versions import CLOSE_RETURNS_RESULT


class Sendable(Delegate):
    """The public methods over those of a `Delegate`."""

    @inline
    def send(self, value: Any, /) -> Any:
        item = self._send(value)
        if item is DONE:
            _stop(self._take_result())
        return item

    def throw(self, kind: Any, value: Any = None, trace: Any = None, /) -> Any:
        item = self._throw_from_outside(exception_to_throw(kind, value, trace))
        if item is DONE:
            _stop(self._take_result())
        return item

    def close(self) -> Any:
        result = self._close()
        return result if CLOSE_RETURNS_RESULT else None


@noinline
def _stop(result: Any) -> NoReturn:
    if result is None:
        raise StopIteration
    raise StopIteration(result)


class generator(Resumable, Sendable):
    __unsupported__ = "__class_getitem__ gi_code gi_frame gi_running gi_yieldfrom"
    _KIND = "generator"

    @inline
    def __setup__(self) -> None:
        Resumable.__setup__(self)
        self._result = None
        self._awaitable = None

    @inline
    def __iter__(self) -> Any:
        return self

    @inline
    def __step__(self) -> Any:
        if not self._enter():
            return DONE
        item = self._advance()
        if item is DONE:
            self._result = None
        return item

    @inline
    def __next__(self) -> Any:
        return self.send(None)

    @property
    def gi_suspended(self) -> bool:
        return self._state == SUSPENDED

    @inline
    def _take_result(self) -> Any:
        result = self._result
        self._result = None
        return result

    def _delegate_to_coroutine(self, delegate: Any) -> None:
        if self._awaitable is None:
            fail(TYPE_ERROR, "cannot 'yield from' a coroutine object in a non-coroutine generator")
        self._delegate = delegate


class coroutine(Resumable, Sendable):
    __unsupported__ = "__class_getitem__ cr_await cr_code cr_frame cr_origin cr_running"
    _KIND = "coroutine"

    def __await__(self) -> Any:
        return coroutine_wrapper(self)

    @property
    def cr_suspended(self) -> bool:
        return self._state == SUSPENDED

    @inline
    def _take_result(self) -> Any:
        return take_field(self, "_result")

    def _check_reuse(self) -> None:
        fail(RUNTIME_ERROR, "cannot reuse already awaited coroutine")
