"""The cycle collector."""

from typing import Any

from _crossing import tell
from _intrinsics import VALUE_ERROR, fail, is_mixed, unsupported
from _numbers import to_index
from _runtime import collect_cycles, collector_enabled, set_collector_enabled

__all__ = ["collect", "disable", "enable", "isenabled"]


def collect(generation: Any = 2) -> int:
    unsupported("using the result of `gc.collect`, which counts CPython's own objects,")


def collect_uncounted(generation: Any = 2) -> None:
    """What a call of `collect` that is a whole statement does."""
    if not 0 <= to_index(generation) <= 2:
        fail(VALUE_ERROR, "invalid generation")
    collect_cycles()
    if is_mixed():
        tell("gc.collect")


def enable() -> None:
    set_collector_enabled(True)


def disable() -> None:
    set_collector_enabled(False)


def isenabled() -> bool:
    return collector_enabled()
