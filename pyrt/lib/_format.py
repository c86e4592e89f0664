"""Values as text: `str`, `repr`, `ascii` and `format`."""

from typing import Any

from _intrinsics import (
    MISSING,
    TYPE_ERROR,
    Const,
    call_special,
    extern,
    fail,
    inherits_method,
    inline,
    is_exactly,
    plain,
    type_name,
)


@extern
def str_repr(text: str) -> str: ...
@extern
def str_ascii(text: str) -> str: ...
@extern(raises=True)
def str_format_spec(value: str, spec: str, class_name: str) -> str: ...
@extern(raises=True)
def int_format_spec(value: int, spec: str, class_name: str) -> str: ...
@extern(raises=True)
def float_format_spec(value: float, spec: str, class_name: str) -> str: ...
@extern(raises=True)
def complex_format_spec(real: float, imaginary: float, spec: str, class_name: str) -> str: ...


def to_str(value: Any) -> str:
    if is_exactly(value, str):
        return value
    text = call_special(value, "__str__")
    if not isinstance(text, str):
        fail(TYPE_ERROR, f"__str__ returned non-string (type {type_name(text)})")
    return text


def repr(value: Any, /) -> str:
    text = call_special(value, "__repr__")
    if not isinstance(text, str):
        fail(TYPE_ERROR, f"__repr__ returned non-string (type {type_name(text)})")
    return text


def ascii(value: Any, /) -> str:
    return str_ascii(repr(value))


@inline
def format_builtin(value: Any, spec: str) -> str:
    """The `__format__` of str, int, float and complex. A subclass shows in it by its name and its `__str__`."""
    if not spec:
        return to_str(value)
    if isinstance(value, str):
        return str_format_spec(value, spec, type_name(value))
    if isinstance(value, int):
        return int_format_spec(value, spec, type_name(value))
    if isinstance(value, float):
        return float_format_spec(value, spec, type_name(value))
    return complex_format_spec(value._real, value._imag, spec, type_name(value))


def format_field(value: Any) -> str:
    """`format(value)`, without the code for a spec."""
    if (
        inherits_method(value, "__format__", str)
        or inherits_method(value, "__format__", int)
        or inherits_method(value, "__format__", float)
        or inherits_method(value, "__format__", object)
    ):
        return to_str(value)
    return call_format(value, "")


def call_format(value: Any, spec: Const) -> str:
    text = call_special(value, "__format__", spec)
    if not isinstance(text, str):
        fail(TYPE_ERROR, f"__format__ must return a str, not {type_name(text)}")
    return text


@inline
def format(value: Any, spec: Any = MISSING, /) -> str:
    if spec is MISSING:
        return format_field(value)
    if not isinstance(spec, str):
        fail(
            TYPE_ERROR, f"format() argument 2 must be str, not {'None' if spec is None else type_name(spec)}"
        )
    if (
        inherits_method(value, "__format__", str)
        or inherits_method(value, "__format__", int)
        or inherits_method(value, "__format__", float)
    ):
        return format_builtin(value, plain(spec))
    return call_format(value, spec)
