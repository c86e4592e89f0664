"""The cycle collector."""

from typing import Any

from _crossing import dynamic_pop_int, run
from _intrinsics import VALUE_ERROR, fail, is_mixed, unsupported
from _numbers import to_index
from _runtime import collect_cycles, collector_enabled, set_collector_enabled

__all__ = ["collect", "disable", "enable", "isenabled"]


def collect(generation: Any = 2) -> int:
    return unsupported("using the result of `gc.collect`, which counts CPython's own objects,")


def collect_uncounted(generation: Any = 2) -> int:
    """What a call of `collect` does if its result is at most compared with zero."""
    if not 0 <= to_index(generation) <= 2:
        fail(VALUE_ERROR, "invalid generation")
    has_found = collect_cycles() != 0
    if is_mixed():
        run("gc.collect")
        has_found = dynamic_pop_int() > 0 or has_found
    return 1 if has_found else 0


def enable() -> None:
    set_collector_enabled(True)


def disable() -> None:
    set_collector_enabled(False)


def isenabled() -> bool:
    return collector_enabled()
