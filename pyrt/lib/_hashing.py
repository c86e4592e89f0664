"""Hashing and equality, as containers need them."""

from typing import Any, NoReturn

from _intrinsics import (
    TYPE_ERROR,
    Const,
    Word,
    call_special,
    cold,
    fail,
    has_method,
    inherits_method,
    inline,
    is_dynamic,
    is_exactly,
    is_fixed,
    plain,
    same,
    type_name,
    word,
    word_to_int,
)
from _object import qualified_type
from _versions import UNHASHABLE_NAMES_ITS_ROLE


@inline
def hash(value: Any, /) -> int:
    return word_to_int(hash_word(value))


@inline
def hash_word(value: Any) -> Word:
    """CPython's hash, which is never -1."""
    if not has_method(value, "__hash__"):
        _unhashable(type_name(value))
    if has_method(value, "__hash_word__"):
        return call_special(value, "__hash_word__")
    result = call_special(value, "__hash__")
    if not isinstance(result, int):
        fail(TYPE_ERROR, "__hash__ method should return an integer")
    number = plain(result)
    low = word(number)
    if word_to_int(low) != number:
        return number.__hash_word__()
    return word(-2) if low == -1 else low


@cold
def _unhashable(name: str) -> NoReturn:
    fail(TYPE_ERROR, f"unhashable type: '{name}'")


@inline
def hash_as(value: Any, role: Const) -> Word:
    """The hash of a value that is used as a "dict key" or a "set element", or with `None` as neither."""
    if not UNHASHABLE_NAMES_ITS_ROLE or role is None or is_inert(value):
        return hash_word(value)
    try:
        return hash_word(value)
    except TypeError as error:
        if not is_exactly(error, TypeError) and not (is_dynamic(error) and type(error) is TypeError):
            raise
        reason = str(error)
    _unusable(qualified_type(value), role, reason)


@cold
def _unusable(name: str, role: str, reason: str) -> NoReturn:
    fail(TYPE_ERROR, f"cannot use '{name}' as a {role} ({reason})")


@inline
def equal(left: Any, right: Any) -> bool:
    if is_exactly(left, int) or is_exactly(left, str):
        return True if left == right else False
    return True if same(left, right) or left == right else False


@inline
def is_inert(value: Any) -> bool:
    """Whether hashing it, and `==` with another such value, neither fail nor run the program's code."""
    if is_exactly(value, int) or is_exactly(value, str):
        return True
    if is_fixed(value):
        return len(value) == 0 or (is_inert(value[0]) and is_inert(value[1:]))
    if value is None or is_exactly(value, bool) or is_exactly(value, float):
        return True
    if inherits_method(value, "__eq__", tuple) and inherits_method(value, "__hash__", tuple):
        return not is_exactly(value, tuple) and is_inert(plain(value))
    return inherits_method(value, "__eq__", object) and inherits_method(value, "__hash__", object)
