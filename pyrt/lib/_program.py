"""The start and the end of a program."""

from typing import Any

from _console import flush_after_script, flush_all, is_error_redirected
from _intrinsics import (
    KEYBOARD_INTERRUPT,
    Pending,
    Word,
    call_special,
    cold,
    holds_frames,
    in_extension,
    inline,
    keep,
    likely,
    polls,
    shares_frames,
    word,
)
from _raising import catches_anything, make_pending_instance, traceback_of
from _runtime import (
    die_by_interrupt,
    host_wants_pause,
    interrupted,
    interrupted_if_filling,
    pending_has_context,
    pending_instance,
    pending_kind,
    raise_deferred,
    raise_interrupt,
    report_pending_kind,
    take_pending,
)
from _runtime import handle_interrupts as handle_interrupts
from _uncaught import report_ignored, report_uncaught


def run_program(body: Any) -> Word:
    try:
        body()
    except Pending:
        # A twin that cannot start leaves all the work, and the error, to CPython.
        return word(1) if in_extension() else _report_pending()
    flushed = flush_after_script()
    return word(0 if flush_all() and flushed else 120)


@cold
def _report_pending() -> Word:
    # These tests are static in a program that makes no instance, so it gets none of the reporting code.
    if pending_has_context():
        catches_anything.make_instance()
    if is_error_redirected() and pending_kind() >= 0:
        make_pending_instance()
    if pending_instance() is not None:
        error = take_pending()
        if error is not None:
            return report_uncaught(error)
    kind = pending_kind()
    report_pending_kind()
    if kind == KEYBOARD_INTERRUPT:
        die_by_interrupt()
    return word(1 if flush_all() else 120)


def finalize(value: Any) -> None:
    try:
        call_special(value, "__del__")
    except Pending:
        _report_ignored()


@cold
def _report_ignored() -> None:
    if holds_frames() and pending_kind() >= 0:
        make_pending_instance()
    if pending_instance() is None:
        report_pending_kind()
        return
    error = take_pending()
    if error is not None:
        # CPython lets go of the traceback only after the exception, and so after its context.
        trace = traceback_of(error) if holds_frames() or shares_frames() else None
        report_ignored(error)
        keep(trace)


@inline
def poll() -> None:
    if not likely(not (host_wants_pause() if in_extension() else interrupted())):
        raise_interrupt()


@inline
def poll_if_filling() -> None:
    """For a loop that needs a poll only if it can use up the memory. `src/passes/polls.rs` decides that."""
    if polls() and not in_extension() and not likely(not interrupted_if_filling()):
        raise_deferred()
