"""`raise` and `except`."""

from typing import Any, NoReturn

from _dynamic_errors import as_exception
from _failure import pending_output_error
from _intrinsics import (
    ATTRIBUTE_ERROR,
    INDEX_ERROR,
    MEMORY_ERROR,
    NAME_ERROR,
    OUTPUT_ERROR,
    OVERFLOW_ERROR,
    RECURSION_ERROR,
    RUNTIME_ERROR,
    TYPE_ERROR,
    UNBOUND_LOCAL_ERROR,
    VALUE_ERROR,
    ZERO_DIVISION_ERROR,
    Handle,
    Raised,
    Word,
    allocate,
    cold,
    fail,
    holds_frames,
    inline,
    is_dynamic,
    keeps_locals,
    noinline,
    object_at,
    propagate,
    shares_frames,
    type_of,
    unreachable,
    unsupported,
)
from _runtime import (
    adopt_traceback,
    discard_pending,
    discard_pending_before_frames,
    handled,
    has_traceback,
    hold_frames,
    hold_pending_frames,
    is_only_reference,
    pending_instance,
    pending_kind,
    raise_instance,
    rethrow_instance,
    set_cause,
    set_pending_instance,
    set_suppress_context,
    share_frames,
    swap_handled,
    take_pending,
    take_pending_message,
    traceback_frames,
)
from _versions import FINISHED_GENERATOR_KEEPS_CALLER, TRACEBACK_PENDS_APART


@inline
def _instance(value: Any, complaint: str) -> Any:
    if is_dynamic(value):
        return as_exception(value, complaint)
    if isinstance(value, BaseException):
        return value
    if isinstance(value, type) and issubclass(value, BaseException):
        return value()
    fail(TYPE_ERROR, complaint)


@inline
def raise_exception(value: Any) -> NoReturn:
    raise_instance(_instance(value, "exceptions must derive from BaseException"))


def raise_from(value: Any, cause: Any) -> NoReturn:
    error = _instance(value, "exceptions must derive from BaseException")
    if cause is None:
        set_cause(error, None)
    else:
        set_cause(error, _instance(cause, "exception causes must derive from BaseException"))
    set_suppress_context(error, True)
    raise_instance(error)


def reraise_current() -> NoReturn:
    error = handled()
    if error is None:
        fail(RUNTIME_ERROR, "No active exception to reraise")
    rethrow_instance(error)


@inline
def rethrow(error: Raised) -> NoReturn:
    rethrow_instance(error)


@inline
def enter_handler(error: Raised) -> Raised:
    return swap_handled(error)


@inline
def leave_handler(previous: Raised) -> None:
    swap_handled(previous)


@noinline
def _instantiate_pending() -> None:
    catches_anything._catches = True
    if pending_kind() >= 0:
        make_pending_instance()


@inline
def swallow_only(kind: Any) -> None:
    """For an `except Pending:`. Any other exception goes on."""
    _instantiate_pending()
    if not isinstance(pending_instance(), kind):
        propagate()
    swallow_pending()


@inline
def swallow_pending(has_left_generator: bool = False) -> None:
    """As CPython's C code does, which is not quite as a handler would."""
    if TRACEBACK_PENDS_APART and keeps_locals():
        discard_pending_before_frames()
    elif TRACEBACK_PENDS_APART or pending_kind() >= 0:
        discard_pending()
    else:
        error = take_pending()
        holds_caller = holds_frames() and (FINISHED_GENERATOR_KEEPS_CALLER or not has_left_generator)
        if holds_caller and error is not None and not is_only_reference(error):
            hold_frames(error)


@noinline
def catch() -> Raised:
    _instantiate_pending()
    error = take_pending()
    if error is None:
        unreachable()
    return error


@cold
def fail_handler(context: Raised) -> None:
    """The exception stays pending."""
    if shares_frames():
        catches_anything.make_instance()
        share_frames(context)
    elif holds_frames() and TRACEBACK_PENDS_APART:
        # CPython catches it on the way out, so it cannot lose these frames later.
        catches_anything.make_instance()
        hold_pending_frames()


class _Catching:
    """Lets inference see whether the program has a handler: only then can a `fail` have a context."""

    def __setup__(self) -> None:
        self._catches = None

    def make_instance(self) -> None:
        if self._catches is not None and pending_kind() >= 0:
            make_pending_instance()


catches_anything = _Catching()


@cold
def make_pending_instance() -> None:
    kind = pending_kind()
    set_pending_instance(_instance_of_kind(kind, take_pending_message()))


@cold
def _instance_of_kind(kind: Word, message: str) -> Raised:
    if kind == TYPE_ERROR:
        return TypeError(message)
    if kind == VALUE_ERROR:
        return ValueError(message)
    if kind == INDEX_ERROR:
        return IndexError(message)
    if kind == ATTRIBUTE_ERROR:
        return AttributeError(message)
    if kind == NAME_ERROR:
        return NameError(message)
    if kind == UNBOUND_LOCAL_ERROR:
        return UnboundLocalError(message)
    if kind == ZERO_DIVISION_ERROR:
        return ZeroDivisionError(message)
    if kind == OVERFLOW_ERROR:
        return OverflowError(message)
    if kind == RUNTIME_ERROR:
        return RuntimeError(message)
    if kind == RECURSION_ERROR:
        return RecursionError(message)
    if kind == MEMORY_ERROR:
        return MemoryError(message) if message else MemoryError()
    if kind == OUTPUT_ERROR:
        return pending_output_error()
    return KeyboardInterrupt()


@inline
def discard_stop() -> bool:
    """Drop the pending exception if it is a `StopIteration`. Statically false where none is ever made."""
    if isinstance(pending_instance(), StopIteration):
        swallow_pending()
        return True
    return False


def discard_end_of_sequence() -> bool:
    """Drop the pending exception if it is how `__getitem__` ends an iteration."""
    if pending_kind() == INDEX_ERROR or isinstance(pending_instance(), IndexError):
        swallow_pending()
        return True
    return discard_stop()


class traceback:
    """Its frames can only be given to an exception, where the report reads them."""

    __unsupported__ = "tb_frame tb_lasti tb_lineno tb_next"

    def __init__(self, /, *args: Any, **keywords: Any) -> None:
        unsupported("making a traceback")


def _new_traceback(frames: Handle) -> Any:
    """The runtime knows it as a `TracebackObject`."""
    trace = allocate(traceback)
    trace._frames = frames
    return trace


def traceback_of(error: Raised) -> Any:
    if not has_traceback(error):
        return None
    trace = _new_traceback(traceback_frames(error))
    return object_at(adopt_traceback(error, trace), trace)


def exception() -> Raised:
    return handled()


def exc_info() -> Any:
    error = handled()
    if error is None:
        return None, None, None
    return type_of(error), error, traceback_of(error)
