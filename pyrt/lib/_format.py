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


def format_int(value: int, spec: str) -> str:
    return int_format_spec(value, spec, "int")


def format_float(value: float, spec: str) -> str:
    return float_format_spec(value, spec, "float")


def format_complex(real: float, imaginary: float, spec: str) -> str:
    return complex_format_spec(real, imaginary, spec, "complex")


def format_field(value: Any) -> str:
    """`format(value)`, without the code for a spec."""
    if (
        inherits_method(value, "__format__", str)
        or inherits_method(value, "__format__", int)
        or isinstance(value, bool)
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
    # The methods of these classes cannot tell a subclass, which their messages name.
    if inherits_method(value, "__format__", str):
        return str_format_spec(value, spec, type_name(value)) if plain(spec) else to_str(value)
    if inherits_method(value, "__format__", int) or isinstance(value, bool):
        return int_format_spec(value, spec, type_name(value)) if plain(spec) else to_str(value)
    if inherits_method(value, "__format__", float):
        return float_format_spec(value, spec, type_name(value)) if plain(spec) else to_str(value)
    return call_format(value, spec)
