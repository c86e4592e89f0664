"""The numeric builtins, and the conversions that all numeric code shares."""

from typing import Any, NoReturn

from _crossing import tell
from _dynamic import delegate
from _intrinsics import (
    OVERFLOW_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    ZERO_DIVISION_ERROR,
    Const,
    Word,
    call_special,
    cold,
    extern,
    fail,
    has_method,
    inherits_method,
    inline,
    int_clamp,
    is_dynamic,
    is_exactly,
    is_mixed,
    isinstance,
    plain,
    small_to_int,
    type_name,
    type_of,
    word,
)
from _machine import int_to_float
from _text import concat
from _versions import DIGIT_LIMIT_MESSAGE_SAYS_UNLIMITED, PLAIN_ZERO_DIVISION_MESSAGES, POW_REFLECTS_MODULUS


@extern(pure=True)
def int_prefixed(value: int, base: Word) -> str: ...
@extern
def int_digit_limit() -> Word: ...
@extern
def int_set_digit_limit(limit: Word) -> None: ...
@extern(pure=True)
def number_text(text: str) -> str:
    """The text with its other digits and spaces made ASCII."""


@inline
def to_index(value: Any) -> int:
    if is_dynamic(value):
        return call_special(value, "__index__")
    if isinstance(value, int):
        return plain(value)
    if has_method(value, "__index__"):
        return int_result(call_special(value, "__index__"), "__index__")
    fail(TYPE_ERROR, concat("'", type_name(value), "' object cannot be interpreted as an integer"))


def int_result(result: Any, method: str) -> int:
    if isinstance(result, int):
        return plain(result)
    fail(TYPE_ERROR, concat(method, " returned non-int (type ", type_name(result), ")"))


@inline
def to_float(value: Any) -> float:
    if isinstance(value, float):
        return plain(value)
    if is_real(value):
        return converted_float(value)
    fail(TYPE_ERROR, concat("must be real number, not ", type_name(value)))


@inline
def is_real(value: Any) -> bool:
    return has_method(value, "__float__") or has_method(value, "__index__")


@inline
def converted_float(value: Any) -> float:
    """What `__float__` gives, or else `__index__`."""
    if not has_method(value, "__float__"):
        return int_to_float(to_index(value))
    result = call_special(value, "__float__")
    if isinstance(result, float):
        return plain(result)
    fail(TYPE_ERROR, concat(type_name(value), ".__float__ returned non-float (type ", type_name(result), ")"))


@inline
def fail_zero_division(older_message: str) -> NoReturn:
    fail(ZERO_DIVISION_ERROR, "division by zero" if PLAIN_ZERO_DIVISION_MESSAGES else older_message)


@inline
def abs(value: Any, /) -> Any:
    if has_method(value, "__abs__"):
        return call_special(value, "__abs__")
    fail(TYPE_ERROR, concat("bad operand type for abs(): '", type_name(value), "'"))


def bin(number: Any, /) -> str:
    return int_prefixed(to_index(number), 2)


def oct(number: Any, /) -> str:
    return int_prefixed(to_index(number), 8)


def hex(number: Any, /) -> str:
    return int_prefixed(to_index(number), 16)


@inline
def round(number: Any, ndigits: Any = None) -> Any:
    if not has_method(number, "__round__"):
        fail(TYPE_ERROR, concat("type ", type_name(number), " doesn't define __round__ method"))
    if ndigits is None:
        return call_special(number, "__round__")
    return call_special(number, "__round__", ndigits)


@inline
def divmod(left: Any, right: Any, /) -> Any:
    if is_exactly(left, int) and is_exactly(right, int):
        return left.__divmod__(right)
    if is_dynamic(left) or is_dynamic(right):
        return delegate("builtins.divmod", left, right)
    return _divmod(left, right)


def _divmod(left: Any, right: Any) -> Any:
    reflects = has_method(right, "__rdivmod__") and type_of(left) is not type_of(right)
    if reflects and isinstance(right, type_of(left)) and _overrides_divmod(right, type_of(left)):
        result = call_special(right, "__rdivmod__", left)
        if result is not NotImplemented:
            return result
        reflects = False
    if has_method(left, "__divmod__"):
        result = call_special(left, "__divmod__", right)
        if result is not NotImplemented:
            return result
    if reflects:
        result = call_special(right, "__rdivmod__", left)
        if result is not NotImplemented:
            return result
    operands = concat("'", type_name(left), "' and '", type_name(right), "'")
    fail(TYPE_ERROR, concat("unsupported operand type(s) for divmod(): ", operands))


def _overrides_divmod(value: Any, base: Any) -> bool:
    return type_of(value).__rdivmod__ is not getattr(base, "__rdivmod__", None)


@inline
def pow(base: Const, exp: Const, mod: Any = None) -> Any:
    if mod is None:
        return base**exp
    if is_dynamic(base) or is_dynamic(exp) or is_dynamic(mod):
        return delegate("builtins.pow", base, exp, mod)
    return _power_with_modulus(base, exp, mod)


def _power_with_modulus(base: Any, exponent: Any, modulus: Any) -> Any:
    if has_method(base, "__pow__"):
        result = call_special(base, "__pow__", exponent, modulus)
        if result is not NotImplemented:
            return result
    if POW_REFLECTS_MODULUS and has_method(exponent, "__rpow__") and type_of(base) is not type_of(exponent):
        result = call_special(exponent, "__rpow__", base, modulus)
        if result is not NotImplemented:
            return result
    if inherits_method(exponent, "__pow__", float) or inherits_method(modulus, "__pow__", float):
        fail_float_modulus()
    if isinstance(base, int) and (isinstance(exponent, complex) or isinstance(modulus, complex)):
        fail(VALUE_ERROR, "complex modulo")
    operands = concat("'", type_name(base), "', '", type_name(exponent), "', '", type_name(modulus), "'")
    fail(TYPE_ERROR, concat("unsupported operand type(s) for ** or pow(): ", operands))


@cold
def fail_float_modulus() -> NoReturn:
    fail(TYPE_ERROR, "pow() 3rd argument not allowed unless all arguments are integers")


def get_int_max_str_digits() -> int:
    return small_to_int(int_digit_limit())


def set_int_max_str_digits(maxdigits: Any) -> None:
    limit = int_clamp(to_index(maxdigits))
    if limit != 0 and limit < 640 and limit >= -0x8000_0000:
        if DIGIT_LIMIT_MESSAGE_SAYS_UNLIMITED:
            fail(VALUE_ERROR, "maxdigits must be >= 640 or 0 for unlimited")
        fail(VALUE_ERROR, "maxdigits must be 0 or larger than 640")
    if limit > 0x7FFF_FFFF or limit < word(0):
        fail(OVERFLOW_ERROR, "Python int too large to convert to C int")
    int_set_digit_limit(limit)
    if is_mixed():
        tell("sys.set_int_max_str_digits", small_to_int(limit))
