"""The tests of `match`. Each gives `MISSING` where there is no match."""

from collections.abc import Mapping, Sequence
from typing import Any

from _intrinsics import MISSING, TYPE_ERROR, VALUE_ERROR, Const, fail, inline, is_dynamic, is_exactly
from _versions import PATTERN_SAYS_CLASS


@inline
def _as_sequence(subject: Any) -> Any:
    if isinstance(subject, (list, tuple)):
        return subject
    if isinstance(subject, (str, bytes, bytearray)) or not isinstance(subject, Sequence):
        return MISSING
    return subject


@inline
def sequence_of(subject: Any, length: Const) -> Any:
    sequence = _as_sequence(subject)
    return MISSING if sequence is MISSING or len(sequence) != length else sequence


@inline
def sequence_of_at_least(subject: Any, length: Const) -> Any:
    sequence = _as_sequence(subject)
    return MISSING if sequence is MISSING or length > 0 and len(sequence) < length else sequence


@inline
def item_from_end(sequence: Any, distance: Const) -> Any:
    return sequence[len(sequence) - distance]


@inline
def as_mapping(subject: Any) -> Any:
    return subject if isinstance(subject, (dict, Mapping)) else MISSING


class _Absent:
    """What a mapping's own `get` is given as its default."""


@inline
def value_at(mapping: Any, key: Any) -> Any:
    if is_exactly(mapping, dict) or is_dynamic(mapping):
        return mapping[key] if key in mapping else MISSING
    value = mapping.get(key, _Absent())
    return MISSING if isinstance(value, _Absent) else value


def check_distinct(earlier: Any, key: Any) -> None:
    if earlier == key:
        fail(VALUE_ERROR, f"mapping pattern checks duplicate key ({key!r})")


def check_class(cls: Any) -> None:
    if not isinstance(cls, type):
        fail(TYPE_ERROR, "called match pattern must be a class" if PATTERN_SAYS_CLASS else _NOT_A_TYPE)


_NOT_A_TYPE = "called match pattern must be a type"
