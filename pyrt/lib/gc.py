"""The cycle collector."""

from typing import Any

from _crossing import dynamic_pop_int, run
from _intrinsics import VALUE_ERROR, fail, is_mixed, vague
from _numbers import to_index
from _runtime import collect_cycles, collector_enabled, set_collector_enabled

__all__ = ["collect", "disable", "enable", "isenabled"]


@vague
def collect(generation: Any = 2) -> int:
    """CPython counts its own objects, so this tells only whether there was garbage."""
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
