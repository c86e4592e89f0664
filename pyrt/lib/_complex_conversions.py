"""The arguments of `complex(...)`."""

from typing import Any, NoReturn

from _float import float_is_literal, float_parse
from _format import repr
from _intrinsics import (
    MISSING,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    call_special,
    fail,
    has_method,
    inline,
    isinstance,
    len,
    plain,
    type_name,
)
from _numbers import converted_float, is_real, number_text
from _object import qualified_type
from _text import concat
from _versions import COMPLEX_ERRORS_NAME_ARGUMENT, COMPLEX_TAKES_FLOAT_AS_IT_IS

_SPACES = " \t\n\v\f\r"


@inline
def complex_parts(real: Any, imag: Any, is_alone: Const) -> tuple[float, float]:
    if is_alone and isinstance(real, str):
        return _parse(real)
    if not COMPLEX_ERRORS_NAME_ARGUMENT and isinstance(real, str):
        fail(TYPE_ERROR, "complex() can't take second arg if first is a string")
    if not COMPLEX_ERRORS_NAME_ARGUMENT and isinstance(imag, str):
        fail(TYPE_ERROR, "complex() second arg can't be a string")
    first = through_complex_method(real)
    if not (isinstance(first, complex) or is_real(first)):
        _fail_first(_kind(first), is_alone)
    if imag is MISSING:
        if COMPLEX_TAKES_FLOAT_AS_IT_IS and isinstance(first, float):
            return plain(first), 0.0
        return (first._real, first._imag) if isinstance(first, complex) else (converted_float(first), 0.0)
    if isinstance(imag, complex):
        if isinstance(first, complex):
            return first._real - imag._imag, imag._real + first._imag
        return converted_float(first) - imag._imag, imag._real
    if not is_real(imag):
        _fail_second(_kind(imag))
    if isinstance(first, complex):
        return first._real, converted_float(imag) + first._imag
    return converted_float(first), converted_float(imag)


@inline
def through_complex_method(value: Any) -> Any:
    if not has_method(value, "__complex__"):
        return value
    result = call_special(value, "__complex__")
    if not isinstance(result, complex):
        fail(TYPE_ERROR, concat("__complex__ returned non-complex (type ", type_name(result), ")"))
    return result


def _kind(value: Any) -> str:
    return qualified_type(value) if COMPLEX_ERRORS_NAME_ARGUMENT else type_name(value)


def _fail_first(kind: str, is_alone: bool) -> NoReturn:
    if not COMPLEX_ERRORS_NAME_ARGUMENT:
        fail(TYPE_ERROR, concat("complex() first argument must be a string or a number, not '", kind, "'"))
    if is_alone:
        fail(TYPE_ERROR, concat("complex() argument must be a string or a number, not ", kind))
    fail(TYPE_ERROR, concat("complex() argument 'real' must be a real number, not ", kind))


def _fail_second(kind: str) -> NoReturn:
    if COMPLEX_ERRORS_NAME_ARGUMENT:
        fail(TYPE_ERROR, concat("complex() argument 'imag' must be a real number, not ", kind))
    fail(TYPE_ERROR, concat("complex() second argument must be a number, not '", kind, "'"))


def _parse(original: Any) -> tuple[float, float]:
    text = number_text(plain(original)).strip(_SPACES)
    for at in range(len(text)):
        if text[at] == "_" and not (text[at - 1 : at].isdigit() and text[at + 1 : at + 2].isdigit()):
            fail(VALUE_ERROR, concat("could not convert string to complex: ", repr(original)))
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1].strip(_SPACES)
    if not text.endswith(("j", "J")):
        return _part(text), 0.0
    split = len(text) - 1
    while split > 0 and (text[split] not in "+-" or text[split - 1] in "eE"):
        split -= 1
    imag = text[split:-1]
    return _part(text[:split]) if split else 0.0, _part(concat(imag, "1") if imag in ("", "+", "-") else imag)


def _part(text: str) -> float:
    if text.strip(_SPACES) != text or not float_is_literal(text):
        fail(VALUE_ERROR, "complex() arg is a malformed string")
    return float_parse(text)
