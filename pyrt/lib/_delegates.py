"""What `yield from` and `await` can pass control to: a library iterator, or a `Delegate`."""

from typing import Any

from _intrinsics import (
    DONE,
    TYPE_ERROR,
    Pending,
    Raised,
    call_special,
    cold,
    fail,
    has_method,
    inline,
    propagate,
    type_name,
)
from _raising import enter_handler, leave_handler, swallow_pending, traceback
from _runtime import pending_instance, rethrow_instance
from _text import concat
from _versions import BODY_HANDLES_STOP


class Delegate:
    """Has these methods, of which the first two give an item or `DONE`:

    `_send(value)`, `_throw(error, closing)`, `_close()`, and after `DONE`, `_take_result()`.
    With `closing`, its own delegate is closed and not thrown into.
    """

    __unsupported__ = "__mro__"

    @inline
    def _throw_from_outside(self, error: Raised) -> Any:
        return self._throw(error, isinstance(error, GeneratorExit))

    @inline
    def _throw_from_above(self, error: Raised) -> Any:
        return self._throw_from_outside(error)


@inline
def as_delegate(iterator: Any) -> Any:
    if isinstance(iterator, Delegate) or has_method(iterator, "__step__"):
        return iterator
    return UserDelegate(iterator)


@inline
def send_to_delegate(delegate: Any, value: Any) -> Any:
    if isinstance(delegate, Delegate):
        return delegate._send(value)
    return delegate.__step__() if value is None else delegate.send(value)


@inline
def delegate_result(delegate: Any) -> Any:
    return delegate._take_result() if isinstance(delegate, Delegate) else None


def throw_into_delegate(delegate: Any, error: Raised) -> Any:
    if isinstance(delegate, Delegate):
        return delegate._throw_from_above(error)
    rethrow_instance(error)


@inline
def is_pending_stop(error: Raised) -> bool:
    """Whether a `StopIteration` that was thrown in has come back out."""
    return isinstance(error, StopIteration) and pending_instance() is error


def close_delegate(delegate: Any) -> None:
    if isinstance(delegate, Delegate):
        delegate._close()
    elif has_method(delegate, "close"):
        delegate.close()


class UserDelegate(Delegate):
    """An iterator that gives its result through `StopIteration`."""

    def __init__(self, iterator: Any) -> None:
        self._iterator = iterator
        self._result = None

    def _send(self, value: Any) -> Any:
        try:
            return call_special(self._iterator, "__next__") if value is None else self._iterator.send(value)
        except Pending:
            if self._keep_result():
                return DONE
            propagate()

    def _throw(self, error: Raised, closing: bool) -> Any:
        if not BODY_HANDLES_STOP and not hasattr(self._iterator, "throw"):
            rethrow_instance(error)
        try:
            if not hasattr(self._iterator, "throw"):
                rethrow_instance(error)
            return self._iterator.throw(error)
        except Pending:
            if self._keep_result():
                return DONE
            propagate()

    def _close(self) -> None:
        if hasattr(self._iterator, "close"):
            self._iterator.close()

    def _take_result(self) -> Any:
        return self._result

    def _keep_result(self) -> bool:
        stop = pending_instance()
        if not isinstance(stop, StopIteration):
            return False
        swallow_pending()
        self._result = stop.value
        return True


class HandlingDelegate(Delegate):
    """The delegate of a body that is in an exception handler, and so runs inside that handler."""

    def __init__(self, delegate: Any, error: Raised) -> None:
        self._delegate = delegate
        self._error = error

    def _send(self, value: Any) -> Any:
        previous = enter_handler(self._error)
        try:
            item = send_to_delegate(self._delegate, value)
        except Pending:
            leave_handler(previous)
            propagate()
        leave_handler(previous)
        return item

    def _throw(self, error: Raised, closing: bool) -> Any:
        return throw_into_delegate(self._delegate, error)

    def _close(self) -> None:
        close_delegate(self._delegate)

    def _take_result(self) -> Any:
        return delegate_result(self._delegate)


@cold
def exception_to_throw(kind: Any, value: Any, trace: Any) -> Raised:
    if trace is not None and not isinstance(trace, traceback):
        fail(TYPE_ERROR, "throw() third argument must be a traceback object")
    error = _normalized(kind, value)
    return error if trace is None else BaseException.with_traceback(error, trace)


@cold
def _normalized(kind: Any, value: Any) -> Raised:
    if isinstance(kind, BaseException):
        if value is not None:
            fail(TYPE_ERROR, "instance exception may not have a separate value")
        return kind
    if not isinstance(kind, type) or not issubclass(kind, BaseException):
        problem = "exceptions must be classes or instances deriving from BaseException, not "
        fail(TYPE_ERROR, concat(problem, type_name(kind)))
    if value is None:
        return kind()
    if isinstance(value, BaseException) and isinstance(value, kind):
        return value
    return kind(*value) if isinstance(value, tuple) else kind(value)
