"""`Flag` and `IntFlag`. A combination of members is made when it is first asked for."""

from typing import Any, NoReturn

from _enums import Enum, ReprEnum, fail_value, find, give_name, values_of
from _intrinsics import TYPE_ERROR, VALUE_ERROR, allocate, cold, fail, plain, type_of, unsupported, wrap
from _versions import FLAG_CONTAINS_COMBINATIONS, FLAG_DROPS_UNKNOWN_BITS

__module__ = "enum"


class Flag(Enum):
    _KIND = "flag"

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        for value in last_values:
            if not isinstance(value, int):
                unsupported("`auto()` after a value that is not an int")
        return 1 << max(last_values).bit_length() if count else start

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        if not isinstance(value, int):
            fail_value(cls, value)
        bits = _in_range(cls, plain(value))
        known = find(cls, bits)
        member = _combination(cls, bits) if known is None else known
        values_of(cls)[bits] = member
        return member

    @classmethod
    def _has_value(cls, value: Any) -> bool:
        if not FLAG_CONTAINS_COMBINATIONS or not isinstance(value, int):
            return find(cls, value) is not None
        try:
            cls._missing_(value)
        except ValueError:
            return False
        return True

    def _is_canonical(self) -> bool:
        return self._value_ > 0 and self._value_ & (self._value_ - 1) == 0

    def _operand(self, other: Any) -> Any:
        if isinstance(other, type_of(self)):
            return other._value_
        return plain(other) if isinstance(self, int) and isinstance(other, int) else None

    def __or__(self, other: Any, /) -> Any:
        bits = self._operand(other)
        return NotImplemented if bits is None else type_of(self)(self._value_ | bits)

    def __and__(self, other: Any, /) -> Any:
        bits = self._operand(other)
        return NotImplemented if bits is None else type_of(self)(self._value_ & bits)

    def __xor__(self, other: Any, /) -> Any:
        bits = self._operand(other)
        return NotImplemented if bits is None else type_of(self)(self._value_ ^ bits)

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__

    def __invert__(self) -> Any:
        cls = type_of(self)
        if isinstance(self, IntFlag):
            return cls(~self._value_)
        return cls(_union(cls._members) & ~self._value_)

    def __contains__(self, other: Any, /) -> bool:
        if not isinstance(other, type_of(self)):
            operands = f"{type_of(other).__qualname__!r} and {type_of(self).__qualname__!r}"
            fail(TYPE_ERROR, f"unsupported operand type(s) for 'in': {operands}")
        return other._value_ & self._value_ == other._value_

    def __iter__(self) -> Any:
        return (member for member in type_of(self)._members if member._value_ & self._value_)

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return self._value_ != 0

    def __repr__(self) -> str:
        name = "" if self._name_ is None else f".{self._name_}"
        return f"<{type_of(self).__name__}{name}: {self._value_!r}>"

    def __str__(self) -> str:
        name = f"({self._value_!r})" if self._name_ is None else f".{self._name_}"
        return type_of(self).__name__ + name


class IntFlag(int, ReprEnum, Flag):
    __repr__ = Flag.__repr__
    __str__ = ReprEnum.__str__
    __format__ = ReprEnum.__format__
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__
    __invert__ = Flag.__invert__


def _union(members: Any) -> int:
    bits = 0
    for member in members:
        bits |= member._value_
    return bits


def _in_range(cls: Any, value: int) -> int:
    """The bits that a value, which may be negative, stands for. Only an `IntFlag` keeps unnamed ones."""
    named = _union([member for _, member in cls._names])
    limit = 1 << named.bit_length()
    if not -limit <= value < limit or value & (limit - 1) & ~named:
        if not issubclass(cls, IntFlag):
            if FLAG_DROPS_UNKNOWN_BITS:
                return value & named
            _fail_range(cls, value, named)
        limit = max(limit, 1 << value.bit_length())
    return value + limit if value < 0 else value


@cold
def _fail_range(cls: Any, value: int, named: int) -> NoReturn:
    width = max(value.bit_length(), named.bit_length())
    given, allowed = _twos_complement(value, width), _twos_complement(named, width)
    fail(VALUE_ERROR, f"{cls!r} invalid value {value!r}\n    given {given}\n  allowed {allowed}")


def _twos_complement(value: int, width: int) -> str:
    digits = bin(value & ((1 << width) - 1) | 1 << width)[3:]
    return f"0b{1 if value < 0 else 0} {digits}"


def _combination(cls: Any, bits: int) -> Any:
    parts = [member for member in cls._members if member._value_ & bits]
    if _union(parts) != bits:
        for _, member in cls._names:
            if member._value_ and member._value_ & bits == member._value_ and member not in parts:
                parts.append(member)
    unnamed = bits ^ _union(parts)
    name = "|".join([f"{part._name_}" for part in parts])
    if parts and unnamed:
        if not issubclass(cls, IntFlag):
            fail(VALUE_ERROR, f"{cls!r}: no members with value {unnamed!r}")
        name += f"|{unnamed}"
    member = wrap(cls, bits) if issubclass(cls, int) else allocate(cls)
    member._value_ = bits
    give_name(member, name if parts else None)
    return member
