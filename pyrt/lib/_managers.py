"""`with` and `async with`."""

from typing import Any, NoReturn

from _awaiting import is_awaitable
from _intrinsics import (
    TYPE_ERROR,
    Const,
    Pending,
    call_special,
    cold,
    fail,
    has_method,
    holds_frames,
    inline,
    keeps_locals,
    propagate,
    type_name,
    type_of,
)
from _object import class_path
from _raising import catch, enter_handler, fail_handler, leave_handler, rethrow, traceback_of
from _runtime import hold_frames
from _text import concat
from _versions import WITH_NAMES_MISSING_METHOD


@inline
def enter(manager: Any) -> Any:
    if not has_method(manager, "__enter__") or not has_method(manager, "__exit__"):
        _fail_protocol(manager, "", "__enter__", "__exit__")
    return call_special(manager, "__enter__")


@inline
def exit_normally(manager: Any) -> Any:
    return call_special(manager, "__exit__", None, None, None)


@cold
def exit_raising(manager: Any) -> None:
    """Takes the pending exception, and returns only if the manager suppresses it."""
    error = catch()
    if holds_frames():
        hold_frames(error)
    previous = enter_handler(error)
    try:
        if not call_special(manager, "__exit__", type_of(error), error, traceback_of(error)):
            rethrow(error)
    except Pending:
        if keeps_locals():
            fail_handler(error)
        propagate()
    finally:
        leave_handler(previous)


@inline
def async_enter(manager: Any) -> Any:
    if not has_method(manager, "__aenter__") or not has_method(manager, "__aexit__"):
        _fail_protocol(manager, "asynchronous ", "__aenter__", "__aexit__")
    return _awaitable(call_special(manager, "__aenter__"), "__aenter__")


@inline
def async_exit(manager: Any, error: Any) -> Any:
    if error is None:
        return _awaitable(call_special(manager, "__aexit__", None, None, None), "__aexit__")
    result = call_special(manager, "__aexit__", type_of(error), error, traceback_of(error))
    return _awaitable(result, "__aexit__")


@inline
def _awaitable(value: Any, method: str) -> Any:
    if not is_awaitable(value):
        problem = " that does not implement __await__: "
        fail(TYPE_ERROR, concat("'async with' received an object from ", method, problem, type_name(value)))
    return value


@cold
def _fail_protocol(manager: Any, kind: str, first: Const, last: Const) -> NoReturn:
    problem = concat("' object does not support the ", kind, "context manager protocol")
    if not WITH_NAMES_MISSING_METHOD:
        detail = concat(" (missed ", last, " method)") if has_method(manager, first) else ""
        fail(TYPE_ERROR, concat("'", type_name(manager), problem, detail))
    detail = concat(" (missed ", first if has_method(manager, last) else last, " method)")
    if kind and has_method(manager, "__enter__") and has_method(manager, "__exit__"):
        detail += " but it supports the context manager protocol. Did you mean to use 'with'?"
    elif not kind and has_method(manager, "__aenter__") and has_method(manager, "__aexit__"):
        detail += (
            " but it supports the asynchronous context manager protocol. Did you mean to use 'async with'?"
        )
    fail(TYPE_ERROR, concat("'", class_path(type_of(manager)).removeprefix("__main__."), problem, detail))
