"""Attributes whose names are computed, the dicts of instances, and the subclasses of classes."""

from typing import Any, NoReturn

from _exceptions import fail_missing
from _failure import lacking
from _intrinsics import (
    ATTRIBUTE_ERROR,
    MISSING,
    TYPE_ERROR,
    Pending,
    call_special,
    cold,
    fail,
    fresh,
    has_method,
    needs_interpreter,
    plain,
    type_name,
)
from _raising import swallow_only

_subclasses = {}


def vars(value: Any = MISSING, /) -> Any:
    if value is MISSING:
        needs_interpreter("`vars` without an argument")
    if not hasattr(value, "__dict__"):
        fail(TYPE_ERROR, "vars() argument must have __dict__ attribute")
    return value.__dict__


def attribute_name(name: Any) -> str:
    if not isinstance(name, str):
        fail(TYPE_ERROR, f"attribute name must be string, not '{type_name(name)}'")
    return plain(name)


def require_compiled(name: str, omitted: str) -> None:
    """Stop at a name that CPython may know, and for which there is no code."""
    if name.startswith("__") and name.endswith("__") or name != "" and f" {name} " in f" {omitted} ":
        lacking(f"the computed attribute name {name}")


def _absence(value: Any, name: str) -> str:
    owner = f"type object '{value.__name__}'" if isinstance(value, type) else f"'{type_name(value)}' object"
    return f"{owner} has no attribute '{name}'"


@cold
def fail_absent(value: Any, name: str, note: str = "") -> NoReturn:
    fail_missing(_absence(value, name) + note, name, value)


@cold
def fail_unchanged(value: Any, name: str) -> NoReturn:
    fail(ATTRIBUTE_ERROR, _absence(value, name))


def absent(value: Any, name: str) -> Any:
    if has_method(value, "__getattr__"):
        return call_special(value, "__getattr__", name)
    fail_absent(value, name)


def absent_or(value: Any, name: str, default: Any) -> Any:
    if has_method(value, "__getattr__"):
        try:
            return call_special(value, "__getattr__", name)
        except Pending:
            swallow_only(AttributeError)
    return default


@fresh
def new_dict() -> Any:
    return {}


def checked_dict(attributes: Any) -> Any:
    if not isinstance(attributes, dict):
        fail(TYPE_ERROR, f"__dict__ must be set to a dictionary, not a '{type_name(attributes)}'")
    return attributes


def find(attributes: Any, name: str) -> Any:
    return dict.get(attributes, name, MISSING)


def store(attributes: Any, name: str, value: Any) -> None:
    dict.__setitem__(attributes, name, value)


def remove(attributes: Any, name: str, owner: Any) -> None:
    if not dict.__contains__(attributes, name):
        fail_unchanged(owner, name)
    dict.__delitem__(attributes, name)


def fill(attributes: Any, original: Any, convert: Any) -> None:
    for name, value in dict.items(original):
        store(attributes, name, value if convert is None else convert(value))


def add_subclass(base: Any, cls: Any) -> None:
    _subclasses.setdefault(base, []).append(cls)


@fresh
def subclasses(base: Any) -> Any:
    return [cls for cls in _subclasses.get(base, ()) if issubclass(cls, base)]
