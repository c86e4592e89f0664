"""What displays, star targets and small statements are spelled with."""

from typing import Any, NoReturn, TypeVar

from _aliases import TypeExpression
from _format import format_field
from _intrinsics import (
    DONE,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    cold,
    fail,
    fresh,
    has_method,
    inline,
    is_exactly,
    is_fixed,
    noinline,
    type_name,
)
from _iteration import has_iteration_slot
from _raising import catch, rethrow
from _sequences import tells_length
from _text import concat
from _versions import CONSTANT_SET_IS_REBUILT


@inline
def pack(*items: Any) -> Any:
    return items


@inline
def require_iterable(values: Any) -> None:
    if not has_iteration_slot(values):
        fail(TYPE_ERROR, concat("Value after * must be an iterable, not ", type_name(values)))


@fresh
@inline
def starred(values: Any) -> Any:
    """`*values`, taken before later operands are evaluated."""
    if is_exactly(values, tuple):
        return values
    require_iterable(values)
    return tuple(values)


@noinline
def append_item(items: Any, item: Any) -> None:
    items.append(item)


def extend_list(items: Any, values: Any) -> None:
    require_iterable(values)
    items.extend(values)


@noinline
def store_item(entries: Any, key: Any, value: Any) -> None:
    entries[key] = value


def merge_dict(entries: Any, mapping: Any) -> None:
    if not has_method(mapping, "keys"):
        fail(TYPE_ERROR, concat("'", type_name(mapping), "' object is not a mapping"))
    entries.update(mapping)


@fresh
def constant_set(*items: Any) -> Any:
    constant = frozenset(items)
    return frozenset(list(constant)) if CONSTANT_SET_IS_REBUILT else constant


@inline
def is_among(item: Any, constants: Any) -> bool:
    """`item in {...}`, which needs no hash where equal values are sure to hash alike."""
    if is_exactly(item, str) or is_exactly(item, int) or item is None:
        return item in constants
    return item in frozenset(constants)


@fresh
@inline
def unpack_starred(values: Any, before: Const, after: Const) -> Any:
    """A tuple or list with enough items for the targets around a star."""
    if not has_iteration_slot(values):
        fail(TYPE_ERROR, concat("cannot unpack non-iterable ", type_name(values), " object"))
    items = values if is_exactly(values, tuple) or is_exactly(values, list) else _gathered(values, before)
    if len(items) < before + after:
        _fail_unpacking(before + after, len(items))
    return items


@fresh
def _gathered(values: Any, before: Const) -> Any:
    """CPython takes the items before the star one by one, and then makes a list of the iterator."""
    is_unseen = has_method(values, "__step__") and not tells_length(values)
    if is_unseen or is_exactly(values, range) or is_exactly(values, str):
        return list(values)
    iterator, items = iter(values), []
    while len(items) < before and (item := next(iterator, DONE)) is not DONE:
        items.append(item)
    if len(items) == before:
        items.extend(iterator)
    return items


@cold
def _fail_unpacking(expected: int, got: int) -> NoReturn:
    fail(VALUE_ERROR, f"not enough values to unpack (expected at least {expected}, got {got})")


@fresh
@inline
def starred_part(items: Any, before: Const, after: Const) -> Any:
    if is_fixed(items):
        return list(items[before : len(items) - after])
    if is_exactly(items, list):
        return items[before : len(items) - after]
    return list(items)[before : len(items) - after]


@inline
def percent_decimal(value: Any) -> str:
    if is_exactly(value, int):
        return format_field(value)
    template = "%d"
    return template % (value,)


@cold
def fail_assertion(*message: Any) -> NoReturn:
    raise AssertionError(*message)


@cold
def fail_import(is_running: bool, early: str, late: str) -> NoReturn:
    raise ImportError(early if is_running else late)


def check_catchable(classes: Any) -> None:
    if not isinstance(classes, tuple):
        _check_catchable_class(classes)
    elif not is_fixed(classes):
        for cls in classes:
            _check_catchable_class(cls)
    elif len(classes) > 0:
        _check_catchable_class(classes[0])
        check_catchable(classes[1:])


def _check_catchable_class(cls: Any) -> None:
    if not isinstance(cls, type) or not issubclass(cls, BaseException):
        fail(TYPE_ERROR, "catching classes that do not inherit from BaseException is not allowed")


def end_async_for() -> None:
    error = catch()
    if not isinstance(error, StopAsyncIteration):
        rethrow(error)


@inline
def set_name(value: Any, owner: Any, name: Const) -> None:
    if has_method(value, "__set_name__"):
        value.__set_name__(owner, name)


def type_parameter(name: str) -> Any:
    return TypeVar(name, infer_variance=True)


class TypeAliasType(TypeExpression):
    __module__ = "typing"
    __unsupported__ = "__parameters__ __type_params__ __value__"

    def __init__(self, name: str, /) -> None:
        self.__name__ = name

    def __repr__(self) -> str:
        return self.__name__
