"""Printing an exception that nothing caught."""

from typing import Any

from _console import flush_after_script, flush_all, write_error
from _dynamic_errors import exception_text
from _exceptions import OwnWording
from _intrinsics import Pending, Raised, Word, cold, has_method, is_dynamic, is_exactly, word
from _runtime import (
    die_by_interrupt,
    discard_pending,
    get_cause,
    get_context,
    get_suppress_context,
    traceback_text,
)
from _text import concat


@cold
def report_uncaught(error: Raised) -> Word:
    """Gives the exit status."""
    flushed = flush_after_script()
    if isinstance(error, SystemExit):
        status = _exit_status(error.code)
    else:
        write_error(chain_text(error))
        status = word(1)
    if not flush_all() or not flushed:
        status = word(120)
    if isinstance(error, KeyboardInterrupt):
        die_by_interrupt()
    return status


@cold
def report_ignored(error: Raised) -> None:
    write_error(concat("Exception ignored in a finaliser:\n", _text(error)))


@cold
def _exit_status(code: Any) -> Word:
    if code is None:
        return word(0)
    if isinstance(code, int):
        return word(code)
    write_error(concat(_safe_str(code), "\n"))
    return word(1)


@cold
def chain_text(last: Raised) -> str:
    text = _text(last)
    error = last
    shown = word(1)
    while True:
        earlier = _earlier(error)
        if earlier is None or _is_among(earlier, last, shown):
            return text
        if get_cause(error) is None:
            link = "\nDuring handling of the above exception, another exception occurred:\n\n"
        else:
            link = "\nThe above exception was the direct cause of the following exception:\n\n"
        text = concat(_text(earlier), link, text)
        error = earlier
        shown += 1


@cold
def _earlier(error: Raised) -> Raised:
    cause = get_cause(error)
    return cause if cause is not None or get_suppress_context(error) else get_context(error)


@cold
def _is_among(wanted: Raised, error: Raised, count: Word) -> bool:
    """Whether it is one of the first links of a chain, which may be a loop."""
    while count > 0 and error is not None:
        if error is wanted:
            return True
        error = _earlier(error)
        count -= 1
    return False


@cold
def _text(error: Raised) -> str:
    if is_dynamic(error):
        return concat(traceback_text(error), exception_text(error))
    cls = type(error)
    name = cls.__qualname__
    module = cls.__module__
    if module != "builtins" and module != "__main__":
        name = concat(module, ".", name)
    only = error._only
    message = only._marked() if is_exactly(only, OwnWording) else _safe_str(error)
    text = concat(traceback_text(error), name, ": " if message else "", message, "\n")
    notes = error._notes
    if notes is not None:
        for note in notes:
            text = concat(text, _safe_str(note), "\n")
    return concat(text, error._members_text()) if has_method(error, "_members_text") else text


@cold
def _safe_str(value: Any) -> str:
    try:
        return str(value)
    except Pending:
        discard_pending()
        return "<exception str() failed>"
