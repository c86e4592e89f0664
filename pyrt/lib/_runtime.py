"""The runtime's errors, memory and limits.

A pending exception is an instance, or the kind and message of a `fail`. Its context is the exception that
was being handled at the moment of the `raise` or `fail`, so a handler can be left while one is pending.
Nothing that may raise can be called while one is.
"""

from typing import NoReturn

from _intrinsics import Handle, Raised, Word, extern, primitive


@extern(raises=True)
def raise_instance(exception: object) -> NoReturn:
    """Raise it afresh, which sets its `__context__`."""


@extern(raises=True)
def rethrow_instance(exception: object) -> NoReturn:
    """Make it pending again, as it is."""


@extern
def pending_kind() -> Word:
    """The kind of the pending `fail`, or -1 for an instance."""


@extern
def pending_instance() -> Raised:
    """The pending instance, which stays pending; `None` for a `fail`."""


@extern
def take_pending_message() -> str:
    """The message of the pending `fail`. Nothing is pending until `set_pending_instance`, which follows."""


@extern
def set_pending_instance(exception: object) -> None:
    """Put an instance in the place of that `fail`, with its trace and context."""


@extern
def take_pending() -> Raised:
    """The pending instance, with the trace attached. Nothing is pending afterwards."""


@extern
def discard_pending() -> None: ...
@extern
def discard_pending_before_frames() -> None: ...
@extern
def report_pending_kind() -> None:
    """Print the traceback and `Kind: message` of the pending `fail` on standard error, and discard it."""


@extern
def pending_has_context() -> bool:
    """Whether the pending `fail` has a context, which `report_pending_kind` does not print."""


@extern
def handled() -> Raised: ...
@extern
def swap_handled(exception: Raised) -> Raised: ...
@extern
def get_context(exception: object) -> Raised: ...
@extern
def set_context(exception: object, context: Raised) -> None: ...
@extern
def get_cause(exception: object) -> Raised: ...
@extern
def set_cause(exception: object, cause: Raised) -> None:
    """It leaves `__suppress_context__` alone."""


@extern
def get_suppress_context(exception: object) -> bool: ...
@extern
def set_suppress_context(exception: object, suppress: bool) -> None: ...
@extern
def has_traceback(exception: object) -> bool: ...
@extern
def traceback_frames(exception: object) -> Handle: ...
@extern
def adopt_traceback(exception: object, trace: object) -> Word:
    """The address of the object that stands for its frames, which is `trace` if there was none."""


@extern
def set_traceback(exception: object, trace: object) -> None: ...
@extern
def traceback_text(exception: object) -> str:
    """The `Traceback (most recent call last):` block with its last newline; empty if it was never raised."""


@extern
def recursion_limit() -> Word: ...
@extern(raises=True)
def set_recursion_limit(limit: Word) -> None:
    """The limit is from 1 to 2**31 - 1. Raises `RecursionError` if the calls are already that deep."""


@extern
def handle_interrupts() -> None:
    """From now on Ctrl-C sets the flag that `interrupted` reads, and does not end the program."""


@primitive
def interrupted() -> bool: ...
@primitive
def host_wants_pause() -> bool: ...
@primitive
def interrupted_if_filling() -> bool: ...
@extern(raises=True)
def raise_deferred() -> NoReturn:
    """Like `raise_interrupt`, which only in a twin can return."""


@extern(raises=True)
def raise_interrupt() -> None:
    """Clear that flag and fail with `KEYBOARD_INTERRUPT`. The message is empty: the instance has no args."""


@extern
def die_by_interrupt() -> None:
    """Flush and end by SIGINT, as CPython does once it has reported a `KeyboardInterrupt`."""


@extern
def leak_check_wanted() -> bool: ...
@extern
def collect_cycles() -> Word:
    """Free unreachable cycles, and count their objects."""


@extern
def leave_to_collector(garbage: object) -> None: ...
@extern
def is_only_reference(value: object) -> bool: ...
@extern
def release_after_finalizer(value: object) -> None: ...
@extern
def collector_enabled() -> bool: ...
@extern
def set_collector_enabled(enabled: bool) -> None: ...


@extern
def drop_pending_frames() -> None: ...
@extern
def catches_so_far() -> Word: ...
@extern
def catches_before_generator() -> Word: ...
@extern
def hold_frames(exception: object) -> None: ...
@extern
def hold_pending_frames() -> None: ...
@extern
def keep_in_holders(suspension: Word, generator: object) -> None: ...
@extern
def share_frames(context: object) -> None: ...
@extern
def pause_sharing_frames() -> None: ...
@extern
def leave_shared_generator(keeps_caller: bool) -> None: ...
@extern
def suspend_held_frame(catches: Word) -> Word: ...
@extern
def hold_suspended_frame(catches: Word, suspension: Word) -> None: ...
@extern
def resume_held_frame(suspension: Word) -> Word: ...
@extern
def start_held_frame(catches: Word) -> Word: ...
@extern
def finish_held_frame(catches: Word, mark: Word) -> None: ...
