"""Exceptions that come from CPython, or pass through it, in a mixed executable."""

from typing import Any, NoReturn

from _crossing import (
    FUNCTION,
    ask,
    drop_none,
    dynamic_perform,
    dynamic_pop_handle,
    dynamic_push_chain,
    dynamic_trace,
    run,
    take_as,
    take_text,
)
from _dynamic import dynamic
from _intrinsics import TYPE_ERROR, Handle, Pending, Raised, Word, cold, fail
from _runtime import (
    handled,
    rethrow_instance,
    set_cause,
    set_context,
    set_suppress_context,
    take_pending,
)

# A chain may be a loop.
LONGEST_CHAIN = 16


class foreign_error(dynamic, BaseException):
    """Its traceback, cause and context are the program's. Everything else is CPython's."""


@cold
def raise_foreign() -> NoReturn:
    """Raises the exception that is on top of the stack."""
    rethrow_instance(_take_chain(LONGEST_CHAIN))


@cold
def raise_through(error: Raised) -> NoReturn:
    """Raises a callback's exception, with the frames of the stand-in that is on top of the stack."""
    _add_frames(error, dynamic_pop_handle())
    rethrow_instance(error)


@cold
def _add_frames(error: Raised, source: Handle) -> None:
    try:
        rethrow_instance(error)
    except Pending:
        dynamic_trace(source)
        take_pending()


@cold
def _take_chain(room: Word) -> Any:
    error = take_as(foreign_error)
    _add_frames(error, error._handle)
    if room == 0:
        return error
    set_suppress_context(error, dynamic_push_chain(error._handle))
    cause = None if drop_none() else _take_chain(room - 1)
    set_cause(error, cause)
    set_context(error, handled() if drop_none() else _take_chain(room - 1))
    return error


@cold
def as_exception(value: Any, complaint: str) -> Any:
    """What `raise value` raises."""
    if isinstance(value, foreign_error):
        return value
    if ask("is_instance", value, "builtins.type") and ask("is_subclass", value, "builtins.BaseException"):
        run("_operator.call", value)
    elif ask("is_instance", value, "builtins.BaseException"):
        value._give()
    else:
        fail(TYPE_ERROR, complaint)
    return take_as(foreign_error)


@cold
def exception_text(error: Any) -> str:
    """The lines of a report that follow the traceback."""
    error._give()
    return (
        take_text() if dynamic_perform("exception_text", 1, FUNCTION) == 0 else "<exception str() failed>\n"
    )
