"""What compiled code calls without naming it. Every program reads this file, so it only imports."""

from _aliases import class_getitem
from _awaiting import async_iterate, async_next
from _calls import keywords_dict, merge_keywords, reject_keywords, spread, take_keyword
from _iteration import contains, iterate, step, unpack
from _object import checked_bool, checked_length
from _program import finalize, handle_interrupts, poll, poll_if_filling, run_program
from _raising import (
    catch,
    enter_handler,
    exc_info,
    exception,
    leave_handler,
    raise_exception,
    raise_from,
    reraise_current,
    rethrow,
    traceback_of,
)
