"""`total_ordering`. The compiler gives the class one of these functions for each operator that it lacks."""

from typing import Any

from _intrinsics import call_special, unsupported

__module__ = "functools"


def total_ordering(cls: Any) -> Any:
    unsupported("`total_ordering` other than as the decorator of a class statement")


def gt_from_lt(self: Any, other: Any) -> Any:
    result = call_special(self, "__lt__", other)
    return result if result is NotImplemented else not result and self != other


def le_from_lt(self: Any, other: Any) -> Any:
    result = call_special(self, "__lt__", other)
    return result if result is NotImplemented else result or self == other


def ge_from_lt(self: Any, other: Any) -> Any:
    result = call_special(self, "__lt__", other)
    return result if result is NotImplemented else not result


def ge_from_le(self: Any, other: Any) -> Any:
    result = call_special(self, "__le__", other)
    return result if result is NotImplemented else not result or self == other


def lt_from_le(self: Any, other: Any) -> Any:
    result = call_special(self, "__le__", other)
    return result if result is NotImplemented else result and self != other


def gt_from_le(self: Any, other: Any) -> Any:
    result = call_special(self, "__le__", other)
    return result if result is NotImplemented else not result


def lt_from_gt(self: Any, other: Any) -> Any:
    result = call_special(self, "__gt__", other)
    return result if result is NotImplemented else not result and self != other


def ge_from_gt(self: Any, other: Any) -> Any:
    result = call_special(self, "__gt__", other)
    return result if result is NotImplemented else result or self == other


def le_from_gt(self: Any, other: Any) -> Any:
    result = call_special(self, "__gt__", other)
    return result if result is NotImplemented else not result


def le_from_ge(self: Any, other: Any) -> Any:
    result = call_special(self, "__ge__", other)
    return result if result is NotImplemented else not result or self == other


def gt_from_ge(self: Any, other: Any) -> Any:
    result = call_special(self, "__ge__", other)
    return result if result is NotImplemented else result and self != other


def lt_from_ge(self: Any, other: Any) -> Any:
    result = call_special(self, "__ge__", other)
    return result if result is NotImplemented else not result
