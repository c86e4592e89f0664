"""`await`, `async for`, `aiter` and `anext`."""

from typing import Any

from _delegates import as_delegate, close_delegate, delegate_result, send_to_delegate, throw_into_delegate
from _generators import Sendable, coroutine, generator
from _intrinsics import (
    DONE,
    MISSING,
    RUNTIME_ERROR,
    TYPE_ERROR,
    Pending,
    Raised,
    call_special,
    fail,
    has_method,
    inline,
    propagate,
    take_field,
    type_name,
)
from _raising import swallow_pending
from _runtime import pending_instance
from _text import concat
from _versions import AWAIT_QUOTES_TYPE


@inline
def is_awaitable(value: Any) -> bool:
    if isinstance(value, generator):
        return value._awaitable is not None
    return has_method(value, "__await__")


@inline
def awaitable_iterator(value: Any) -> Any:
    if isinstance(value, coroutine):
        if value._delegate is not None:
            fail(RUNTIME_ERROR, "coroutine is being awaited already")
        return value
    if isinstance(value, generator) and value._awaitable is not None:
        return value
    if not has_method(value, "__await__"):
        if AWAIT_QUOTES_TYPE:
            fail(TYPE_ERROR, concat("'", type_name(value), "' object can't be awaited"))
        fail(TYPE_ERROR, concat("object ", type_name(value), " can't be used in 'await' expression"))
    iterator = call_special(value, "__await__")
    if isinstance(iterator, coroutine) or (isinstance(iterator, generator) and is_awaitable(iterator)):
        fail(TYPE_ERROR, "__await__() returned a coroutine")
    if not has_method(iterator, "__next__"):
        fail(TYPE_ERROR, concat("__await__() returned non-iterator of type '", type_name(iterator), "'"))
    return iterator


class Awaitable(Sendable):
    """A `Delegate` that is its own iterator."""

    @inline
    def __iter__(self) -> Any:
        return self

    @inline
    def __next__(self) -> Any:
        return self.send(None)


class coroutine_wrapper(Awaitable):
    def __init__(self, wrapped: Any) -> None:
        self._coroutine = wrapped

    def _send(self, value: Any) -> Any:
        return self._coroutine._send(value)

    def _throw(self, error: Raised, closing: bool) -> Any:
        return self._coroutine._throw(error, closing)

    def _close(self) -> Any:
        return self._coroutine._close()

    def _take_result(self) -> Any:
        return self._coroutine._take_result()


class anext_awaitable(Awaitable):
    def __init__(self, awaitable: Any, default: Any) -> None:
        self._awaitable = awaitable
        self._default = default
        self._exhausted = False

    def __await__(self) -> Any:
        return self

    def _delegate(self) -> Any:
        """CPython asks for a new iterator at each step."""
        awaitable = self._awaitable
        latest = as_delegate(
            awaitable.__await__() if isinstance(awaitable, coroutine) else awaitable_iterator(awaitable)
        )
        self._latest = latest
        return latest

    def _send(self, value: Any) -> Any:
        try:
            return send_to_delegate(self._delegate(), value)
        except Pending:
            if self._note_end():
                return DONE
            propagate()

    def _throw(self, error: Raised, closing: bool) -> Any:
        try:
            return throw_into_delegate(self._delegate(), error)
        except Pending:
            if self._note_end():
                return DONE
            propagate()

    def _close(self) -> None:
        close_delegate(self._delegate())

    def _take_result(self) -> Any:
        return self._default if self._exhausted else delegate_result(take_field(self, "_latest"))

    def _note_end(self) -> bool:
        if not isinstance(pending_instance(), StopAsyncIteration):
            return False
        swallow_pending()
        self._exhausted = True
        return True


def aiter(iterable: Any, /) -> Any:
    if not has_method(iterable, "__aiter__"):
        fail(TYPE_ERROR, concat("'", type_name(iterable), "' object is not an async iterable"))
    iterator = call_special(iterable, "__aiter__")
    if not has_method(iterator, "__anext__"):
        problem = "aiter() returned not an async iterator of type '"
        fail(TYPE_ERROR, concat(problem, type_name(iterator), "'"))
    return iterator


def anext(iterator: Any, default: Any = MISSING, /) -> Any:
    if not has_method(iterator, "__anext__"):
        fail(TYPE_ERROR, concat("'", type_name(iterator), "' object is not an async iterator"))
    awaitable = call_special(iterator, "__anext__")
    return awaitable if default is MISSING else anext_awaitable(awaitable, default)


def async_iterate(iterable: Any) -> Any:
    if not has_method(iterable, "__aiter__"):
        problem = "'async for' requires an object with __aiter__ method, got "
        fail(TYPE_ERROR, concat(problem, type_name(iterable)))
    iterator = call_special(iterable, "__aiter__")
    if not has_method(iterator, "__anext__"):
        problem = "'async for' received an object from __aiter__ that does not implement __anext__: "
        fail(TYPE_ERROR, concat(problem, type_name(iterator)))
    return iterator


@inline
def async_next(iterator: Any) -> Any:
    awaitable = call_special(iterator, "__anext__")
    if not is_awaitable(awaitable):
        problem = "'async for' received an invalid object from __anext__: "
        fail(TYPE_ERROR, concat(problem, type_name(awaitable)))
    return awaitable


@inline
def make_awaitable(started: Any) -> None:
    """Applied to each generator of a function under `types.coroutine`."""
    started._awaitable = True
