"""`Enum`, and the functions with which a class statement makes its members.

A class has `_members`, without aliases, and `_names`, the pairs of every name and its member.
"""

from types import MappingProxyType
from typing import Any, NoReturn

from _format import format_builtin
from _hashing import hash_word
from _intrinsics import (
    ATTRIBUTE_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    allocate,
    cold,
    fail,
    fresh,
    has_method,
    inline,
    is_exactly,
    plain,
    type_of,
    unsupported,
    wrap,
)
from _versions import ENUM_CONTAINS_NEEDS_HASH, ENUM_CONTAINS_VALUES

__module__ = "enum"


class EnumType(type):
    __unsupported__ = "__getattr__ __signature__ _member_type_"

    def __call__(cls, value: Any, /, *more: Any) -> Any:
        if len(more) > 0:
            unsupported("calling an enum with several arguments")
        if isinstance(value, cls):
            return value
        member = find(cls, value)
        return _missing(cls, value) if member is None else member

    def __iter__(cls) -> Any:
        return (member for member in cls._members)

    def __reversed__(cls) -> Any:
        return (member for member in reversed(cls._members))

    def __len__(cls) -> int:
        return len(cls._members)

    def __bool__(cls) -> bool:
        return True

    def __getitem__(cls, name: Any) -> Any:
        hash(name)
        for known, member in cls._names:
            if known == name:
                return member
        raise KeyError(name)

    def __contains__(cls, value: Any) -> bool:
        if isinstance(value, cls):
            return ENUM_CONTAINS_VALUES or cls._lists(value)
        if ENUM_CONTAINS_NEEDS_HASH and not has_method(value, "__hash__"):
            hash(value)
        if ENUM_CONTAINS_VALUES:
            return cls._has_value(value)
        if not isinstance(value, Enum):
            fail(
                TYPE_ERROR,
                f"unsupported operand type(s) for 'in': '{type_of(value).__qualname__}' and 'EnumType'",
            )
        return False

    def __repr__(cls) -> str:
        return f"<{cls._KIND} {cls.__name__!r}>"

    @property
    def __members__(cls) -> Any:
        return MappingProxyType(dict(cls._names))

    @property
    def _member_names_(cls) -> Any:
        return [member._name_ for member in cls._members]

    @property
    def _member_map_(cls) -> Any:
        return _Snapshot(dict(cls._names))

    @property
    def _value2member_map_(cls) -> Any:
        if cls._KIND != "enum":
            unsupported("`_value2member_map_` of a flag")
        return _Snapshot({member._value_: member for member in cls._members})


class _Snapshot(MappingProxyType):
    """Stands for a dict of the class, which the program can only read."""

    __name__ = "dict"
    __module__ = "builtins"
    __unsupported__ = "__delitem__ __setitem__ clear pop popitem setdefault update"

    def __repr__(self) -> str:
        return str(self)


class Enum(metaclass=EnumType):
    __unsupported__ = (
        "__new_member__ __objclass__ _add_alias_ _add_value_alias_ _member_map_ _member_type_ _sort_order_"
    )
    _KIND = "enum"

    def __init__(self, /, *args: Any) -> None:
        pass

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        for value in last_values:
            if not isinstance(value, (int, float)):
                unsupported("`auto()` after a value that is not a number")
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    @classmethod
    def _lists(cls, member: Any) -> bool:
        return any(known is member for _, known in cls._names)

    @classmethod
    def _has_value(cls, value: Any) -> bool:
        return find(cls, value) is not None

    def _is_canonical(self) -> bool:
        return True

    @property
    @inline
    def name(self) -> Any:
        return self._name_

    @name.setter
    def name(self, value: Any) -> None:
        fail(ATTRIBUTE_ERROR, "<enum 'Enum'> cannot set attribute 'name'")

    @property
    @inline
    def value(self) -> Any:
        return self._value_

    @value.setter
    def value(self, value: Any) -> None:
        fail(ATTRIBUTE_ERROR, "<enum 'Enum'> cannot set attribute 'value'")

    def __repr__(self) -> str:
        return f"<{type_of(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return f"{type_of(self).__name__}.{self._name_}"

    def __format__(self, spec: Any, /) -> str:
        return format(str(self), spec)

    @inline
    def __hash_word__(self) -> Word:
        return self._hash

    def __hash__(self) -> int:
        return hash(self._name_)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


class ReprEnum(Enum):
    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, spec: Any, /) -> str:
        if isinstance(self, (int, str)) and isinstance(spec, str):
            return format_builtin(self, plain(spec))
        return format(self._value_, spec)


class IntEnum(int, ReprEnum):
    __repr__ = Enum.__repr__
    __str__ = ReprEnum.__str__
    __format__ = ReprEnum.__format__


class StrEnum(str, ReprEnum):
    __repr__ = Enum.__repr__
    __str__ = ReprEnum.__str__
    __format__ = ReprEnum.__format__

    def __new__(cls, value: Any, /) -> Any:
        if not isinstance(value, str):
            fail(TYPE_ERROR, f"{value!r} is not a string")
        return wrap(cls, str(value))

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        return name.lower()


class auto:
    def __new__(cls, /, *args: Any) -> Any:
        unsupported("`auto()` other than as a member's value")


def unique(enumeration: Any) -> Any:
    aliases = [f"{name} -> {member._name_}" for name, member in enumeration._names if name != member._name_]
    if aliases:
        fail(VALUE_ERROR, f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration


@fresh
@cold
def begin(cls: Any) -> Any:
    """Gives the list to which the class's body appends each value."""
    cls._members = []
    cls._names = []
    cls._by_value = None
    return []


@cold
def next_value(cls: Any, name: str, earlier: Any) -> Any:
    return cls._generate_next_value_(name, 1, len(earlier), earlier[:])


@cold
def add_member(cls: Any, name: str, value: Any) -> Any:
    arguments = value if is_exactly(value, tuple) and not issubclass(cls, tuple) else (value,)
    if cls.__new__ is object.__new__:
        member = allocate(cls)
        member._value_ = value
    else:
        member = cls.__new__(cls, *arguments)
        if not hasattr(member, "_value_"):
            member._value_ = plain(member) if isinstance(member, (int, float, str, tuple)) else value
    give_name(member, name)
    member.__init__(*arguments)
    for _, known in cls._names:
        if known._value_ == member._value_:
            member = known
            break
    else:
        if member._is_canonical():
            cls._members.append(member)
    cls._names.append((name, member))
    return member


def expose(member: Any, attribute: Const) -> None:
    """Gives the member its own `name` or `value`, in a class where a member is called that."""
    setattr(member, attribute, member._name_ if attribute == "name" else member._value_)


@inline
def give_name(member: Any, name: Any) -> None:
    member._name_ = name
    member._hash = hash_word(name)


def find(cls: Any, value: Any) -> Any:
    """The member that has this value, or `None`."""
    if has_method(value, "__hash__"):
        return values_of(cls).get(value)
    for _, member in cls._names:
        if member._value_ == value:
            return member
    return None


@inline
def values_of(cls: Any) -> Any:
    by_value = cls._by_value
    return _index(cls) if by_value is None else by_value


@fresh
@cold
def _index(cls: Any) -> Any:
    by_value = {}
    for _, member in cls._names:
        value = member._value_
        if has_method(value, "__hash__"):
            by_value[value] = member
    cls._by_value = by_value
    return by_value


@cold
def _missing(cls: Any, value: Any) -> Any:
    member = cls._missing_(value) if cls._missing_.__module__ == "enum" else _ask_program(cls, value)
    if member is None:
        fail_value(cls, value)
    return member


@cold
def _ask_program(cls: Any, value: Any) -> Any:
    try:
        member = cls._missing_(value)
        if member is None or isinstance(member, cls):
            return member
        problem = f"returned {member!r} instead of None or a valid member"
        fail(TYPE_ERROR, f"error in {cls.__name__}._missing_: {problem}")
    except Exception as error:
        if not isinstance(error, ValueError):
            error.__context__ = ValueError(_invalid(cls, value))
        raise


@cold
def _invalid(cls: Any, value: Any) -> str:
    return f"{value!r} is not a valid {cls.__qualname__}"


@cold
def fail_value(cls: Any, value: Any) -> NoReturn:
    fail(VALUE_ERROR, _invalid(cls, value))


@cold
def fail_reassigning(cls: Any, name: str) -> NoReturn:
    fail(ATTRIBUTE_ERROR, f"cannot reassign member {name!r}")


@cold
def fail_deleting(cls: Any, name: str) -> NoReturn:
    fail(ATTRIBUTE_ERROR, f"{cls.__name__!r} cannot delete member {name!r}.")
