"""Type expressions that are evaluated, such as `list[int]` and `int | None`.

They keep only what calling them and `isinstance` need. Whatever would show more is refused.
"""

from typing import Any

from _intrinsics import TYPE_ERROR, Const, Word, fail, fresh, inline, is_fixed, tuple_concat, unsupported
from _text import concat


class TypeExpression:
    __unsupported__ = "__args__ __call__ __len__ __metadata__ __origin__ __parameters__ __reversed__"
    _stands_in = True

    @property
    def __class__(self) -> Any:
        return unsupported("the class of a type expression")

    def __getitem__(self, item: Any, /) -> Any:
        return self

    def __or__(self, other: Any, /) -> Any:
        return TypeExpression()

    def __ror__(self, other: Any, /) -> Any:
        return TypeExpression()

    def __iter__(self) -> Any:
        unsupported("unpacking a type expression")

    def __instancecheck__(self, value: Any, /) -> bool:
        unsupported("`isinstance` with this type expression")

    def __repr__(self) -> str:
        unsupported("the repr of a type expression")

    def __eq__(self, other: Any, /) -> bool:
        unsupported("comparing a type expression")

    def __hash_word__(self) -> Word:
        unsupported("hashing a type expression")

    def __hash__(self) -> int:
        unsupported("hashing a type expression")


class GenericAlias(TypeExpression):
    __module__ = "types"

    def __init__(self, origin: Any, args: Any, /) -> None:
        self._origin = origin

    @property
    def __origin__(self) -> Any:
        return self._origin

    @fresh
    @inline
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._origin(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        unsupported("reading an attribute through a subscripted class")


class ClassAlias(TypeExpression):
    """The type of `typing.List` and its like. In bases and `isinstance` the compiler takes their `__origin__`."""

    __module__ = "typing"
    __name__ = "_SpecialGenericAlias"

    @fresh
    def __getitem__(self, item: Any, /) -> Any:
        return TypeExpression() if _is_builtin(self.__origin__) else GenericAlias(self.__origin__, None)

    @fresh
    @inline
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        origin = self.__origin__
        if _is_builtin(origin):
            fail(TYPE_ERROR, f"Type {self.__name__} cannot be instantiated; use {origin.__name__}() instead")
        return origin(*args, **kwargs)

    def __getattr__(self, name: Const) -> Any:
        return getattr(self.__origin__, name)

    def __repr__(self) -> str:
        return concat("typing.", self.__name__)


def _is_builtin(cls: Any) -> bool:
    return cls.__module__ == "builtins"


class UnionType(TypeExpression):
    __module__ = "types"

    def __init__(self, members: Any) -> None:
        self._members = members

    def __or__(self, other: Any, /) -> Any:
        return union_of(self, other)

    def __ror__(self, other: Any, /) -> Any:
        return union_of(other, self)

    def __instancecheck__(self, value: Any, /) -> bool:
        return isinstance(value, self._members)

    def __subclasscheck__(self, cls: Any, /) -> bool:
        return issubclass(cls, self._members)


def union_of(left: Any, right: Any) -> Any:
    if not _is_type(left) or not _is_type(right):
        return NotImplemented
    if left is right:
        return left
    members = tuple_concat(_members(left), _members(right))
    return UnionType(members) if is_fixed(members) else TypeExpression()


def _is_type(value: Any) -> bool:
    if value is None or isinstance(value, (type, TypeExpression)):
        return True
    return False


def _members(value: Any) -> Any:
    if isinstance(value, UnionType):
        return value._members
    return (type(None),) if value is None else (value,)


class SpecialForm(TypeExpression):
    def __init__(self, name: str) -> None:
        self._name = name

    def __getitem__(self, item: Any, /) -> Any:
        return TypeExpression()

    def __repr__(self) -> str:
        return concat("typing.", self._name)


class OptionalForm(SpecialForm):
    def __getitem__(self, item: Any, /) -> Any:
        return union_of(_resolved(item), None)


class UnionForm(SpecialForm):
    def __getitem__(self, items: Any, /) -> Any:
        if not isinstance(items, tuple):
            return _resolved(items)
        if not is_fixed(items):
            return TypeExpression()
        if len(items) == 1:
            return _resolved(items[0])
        return union_of(_resolved(items[0]), self[items[1:]])


def _resolved(item: Any) -> Any:
    """A forward reference stands for an unknown type."""
    return type(None) if item is None else item if _is_type(item) else TypeExpression()


@fresh
def class_getitem(cls: Any, is_generic: bool, name: str) -> Any:
    """`is_generic` says that CPython's class has a `__class_getitem__`."""
    if is_generic or cls is type or issubclass(cls, (list, tuple, dict)) or issubclass(cls, (set, frozenset)):
        return GenericAlias(cls, None)
    fail(TYPE_ERROR, concat("type '", name, "' is not subscriptable"))
