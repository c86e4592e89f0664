"""`isinstance`, `issubclass` and `getattr` where inference alone cannot answer."""

from typing import Any

from _dynamic import is_foreign_instance, is_foreign_subclass
from _intrinsics import (
    TYPE_ERROR,
    Const,
    Pending,
    call_special,
    fail,
    get_plain_attribute,
    has_method,
    is_dynamic,
    is_fixed,
    plain,
)
from _raising import swallow_only


def is_instance(value: Any, classes: Any) -> bool:
    if is_dynamic(classes):
        return is_foreign_instance(value, classes)
    if is_fixed(classes):
        return len(classes) > 0 and (isinstance(value, classes[0]) or isinstance(value, classes[1:]))
    if isinstance(classes, tuple):
        for cls in plain(classes):
            if isinstance(value, cls):
                return True
        return False
    if not has_method(classes, "__instancecheck__"):
        fail(TYPE_ERROR, "isinstance() arg 2 must be a type, a tuple of types, or a union")
    return bool(classes.__instancecheck__(value))


def is_subclass(value: Any, classes: Any) -> bool:
    if is_dynamic(classes):
        return is_foreign_subclass(value, classes)
    if is_fixed(classes):
        return len(classes) > 0 and (issubclass(value, classes[0]) or issubclass(value, classes[1:]))
    if isinstance(classes, tuple):
        for cls in plain(classes):
            if issubclass(value, cls):
                return True
        return False
    if not has_method(classes, "__subclasscheck__"):
        fail(TYPE_ERROR, "issubclass() arg 2 must be a class, a tuple of classes, or a union")
    return bool(classes.__subclasscheck__(value))


def attribute_or(value: Any, name: Const, default: Any) -> Any:
    try:
        return getattr(value, name)
    except Pending:
        swallow_only(AttributeError)
        return default


def attribute_or_hook(value: Any, name: Const) -> Any:
    """An attribute whose descriptor may raise `AttributeError`, and so leave it to `__getattr__`."""
    try:
        return get_plain_attribute(value, name)
    except Pending:
        swallow_only(AttributeError)
    return call_special(value, "__getattr__", name)
