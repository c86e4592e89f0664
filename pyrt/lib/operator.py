"""The operators as functions."""

from typing import Any

from _getters import attrgetter, itemgetter, methodcaller
from _hashing import equal
from _intrinsics import (
    TYPE_ERROR,
    VALUE_ERROR,
    fail,
    fresh,
    has_method,
    inline,
    is_dynamic,
    type_name,
    unsupported,
)
from _iteration import is_iterable
from _numbers import abs, to_index

__all__ = [
    "abs",
    "add",
    "and_",
    "attrgetter",
    "call",
    "concat",
    "contains",
    "countOf",
    "delitem",
    "eq",
    "floordiv",
    "ge",
    "getitem",
    "gt",
    "iadd",
    "iand",
    "iconcat",
    "ifloordiv",
    "ilshift",
    "imatmul",
    "imod",
    "imul",
    "index",
    "indexOf",
    "inv",
    "invert",
    "ior",
    "ipow",
    "irshift",
    "is_",
    "is_not",
    "isub",
    "itemgetter",
    "itruediv",
    "ixor",
    "le",
    "lshift",
    "lt",
    "matmul",
    "methodcaller",
    "mod",
    "mul",
    "ne",
    "neg",
    "not_",
    "or_",
    "pos",
    "pow",
    "rshift",
    "setitem",
    "sub",
    "truediv",
    "truth",
    "xor",
]


@inline
def lt(a: Any, b: Any, /) -> Any:
    return a < b


@inline
def le(a: Any, b: Any, /) -> Any:
    return a <= b


@inline
def eq(a: Any, b: Any, /) -> Any:
    return a == b


@inline
def ne(a: Any, b: Any, /) -> Any:
    return a != b


@inline
def ge(a: Any, b: Any, /) -> Any:
    return a >= b


@inline
def gt(a: Any, b: Any, /) -> Any:
    return a > b


@inline
def is_(a: Any, b: Any, /) -> Any:
    return a is b


@inline
def is_not(a: Any, b: Any, /) -> Any:
    return a is not b


@inline
def add(a: Any, b: Any, /) -> Any:
    return a + b


@inline
def sub(a: Any, b: Any, /) -> Any:
    return a - b


@inline
def mul(a: Any, b: Any, /) -> Any:
    return a * b


@inline
def matmul(a: Any, b: Any, /) -> Any:
    return a @ b


@inline
def truediv(a: Any, b: Any, /) -> Any:
    return a / b


@inline
def floordiv(a: Any, b: Any, /) -> Any:
    return a // b


@inline
def mod(a: Any, b: Any, /) -> Any:
    return a % b


@inline
def pow(a: Any, b: Any, /) -> Any:
    return a**b


@inline
def lshift(a: Any, b: Any, /) -> Any:
    return a << b


@inline
def rshift(a: Any, b: Any, /) -> Any:
    return a >> b


@inline
def and_(a: Any, b: Any, /) -> Any:
    return a & b


@inline
def or_(a: Any, b: Any, /) -> Any:
    return a | b


@inline
def xor(a: Any, b: Any, /) -> Any:
    return a ^ b


@inline
def iadd(a: Any, b: Any, /) -> Any:
    a += b
    return a


@inline
def isub(a: Any, b: Any, /) -> Any:
    a -= b
    return a


@inline
def imul(a: Any, b: Any, /) -> Any:
    a *= b
    return a


@inline
def imatmul(a: Any, b: Any, /) -> Any:
    a @= b
    return a


@inline
def itruediv(a: Any, b: Any, /) -> Any:
    a /= b
    return a


@inline
def ifloordiv(a: Any, b: Any, /) -> Any:
    a //= b
    return a


@inline
def imod(a: Any, b: Any, /) -> Any:
    a %= b
    return a


@inline
def ipow(a: Any, b: Any, /) -> Any:
    a **= b
    return a


@inline
def ilshift(a: Any, b: Any, /) -> Any:
    a <<= b
    return a


@inline
def irshift(a: Any, b: Any, /) -> Any:
    a >>= b
    return a


@inline
def iand(a: Any, b: Any, /) -> Any:
    a &= b
    return a


@inline
def ior(a: Any, b: Any, /) -> Any:
    a |= b
    return a


@inline
def ixor(a: Any, b: Any, /) -> Any:
    a ^= b
    return a


@inline
def neg(a: Any, /) -> Any:
    return -a


@inline
def pos(a: Any, /) -> Any:
    return +a


@inline
def invert(a: Any, /) -> Any:
    return ~a


@inline
def inv(a: Any, /) -> Any:
    return ~a


@inline
def not_(a: Any, /) -> Any:
    return not a


@inline
def truth(a: Any, /) -> Any:
    return bool(a)


@inline
def index(a: Any, /) -> Any:
    return to_index(a)


@inline
def contains(a: Any, b: Any, /) -> Any:
    return b in a


@inline
def getitem(a: Any, b: Any, /) -> Any:
    return a[b]


@inline
def setitem(a: Any, b: Any, c: Any, /) -> Any:
    a[b] = c


@inline
def delitem(a: Any, b: Any, /) -> Any:
    del a[b]


def concat(a: Any, b: Any, /) -> Any:
    _check_sequence(a)
    return a + b


def iconcat(a: Any, b: Any, /) -> Any:
    _check_sequence(a)
    a += b
    return a


def _check_sequence(value: Any) -> None:
    if not has_method(value, "__getitem__") or isinstance(value, (dict, range)):
        fail(TYPE_ERROR, f"'{type_name(value)}' object can't be concatenated")
    if not is_dynamic(value) and not isinstance(value, (str, bytes, bytearray, list, tuple)):
        unsupported("`concat` of something other than text, a list or a tuple")


def _require_iterable(value: Any) -> None:
    if not is_iterable(value):
        fail(TYPE_ERROR, f"argument of type '{type_name(value)}' is not iterable")


def countOf(a: Any, b: Any, /) -> int:
    _require_iterable(a)
    return sum(1 for item in a if equal(item, b))


def indexOf(a: Any, b: Any, /) -> int:
    _require_iterable(a)
    for position, item in enumerate(a):
        if equal(item, b):
            return position
    fail(VALUE_ERROR, "sequence.index(x): x not in sequence")


@fresh
@inline
def call(obj: Any, /, *args: Any, **kwargs: Any) -> Any:
    return obj(*args, **kwargs)
