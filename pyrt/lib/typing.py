"""Type hints. Annotations are never evaluated, so these only serve aliases, bases and decorators."""

import collections
import contextlib
from abc import ABCMeta
from collections import abc

from _aliases import ClassAlias, GenericAlias, OptionalForm, SpecialForm, TypeExpression, UnionForm
from _intrinsics import fresh, inline
from _records import NamedTuple, TypedDict
from _versions import HAS_OVERRIDE

__all__ = [
    "IO",
    "TYPE_CHECKING",
    "AbstractSet",
    "Annotated",
    "Any",
    "AnyStr",
    "AsyncContextManager",
    "AsyncGenerator",
    "AsyncIterable",
    "AsyncIterator",
    "Awaitable",
    "BinaryIO",
    "Callable",
    "ChainMap",
    "ClassVar",
    "Collection",
    "Concatenate",
    "Container",
    "ContextManager",
    "Coroutine",
    "Counter",
    "DefaultDict",
    "Deque",
    "Dict",
    "Final",
    "FrozenSet",
    "Generator",
    "Generic",
    "Hashable",
    "ItemsView",
    "Iterable",
    "Iterator",
    "KeysView",
    "List",
    "Literal",
    "LiteralString",
    "Mapping",
    "MappingView",
    "MutableMapping",
    "MutableSequence",
    "MutableSet",
    "NamedTuple",
    "Never",
    "NewType",
    "NoReturn",
    "NotRequired",
    "Optional",
    "OrderedDict",
    "ParamSpec",
    "Protocol",
    "Required",
    "Reversible",
    "Self",
    "Sequence",
    "Set",
    "Sized",
    "SupportsAbs",
    "SupportsBytes",
    "SupportsComplex",
    "SupportsFloat",
    "SupportsIndex",
    "SupportsInt",
    "SupportsRound",
    "Text",
    "TextIO",
    "Tuple",
    "Type",
    "TypeAlias",
    "TypeGuard",
    "TypeVar",
    "TypeVarTuple",
    "TypedDict",
    "Union",
    "Unpack",
    "ValuesView",
    "assert_never",
    "assert_type",
    "cast",
    "final",
    "no_type_check",
    "overload",
    "override",
    "runtime_checkable",
]

TYPE_CHECKING = False

Text = str

Optional = OptionalForm("Optional")
Union = UnionForm("Union")
Annotated = SpecialForm("Annotated")
Any = SpecialForm("Any")
BinaryIO = TypeExpression()
ClassVar = SpecialForm("ClassVar")
Concatenate = SpecialForm("Concatenate")
Final = SpecialForm("Final")
IO = TypeExpression()
Literal = SpecialForm("Literal")
LiteralString = SpecialForm("LiteralString")
Never = SpecialForm("Never")
NoReturn = SpecialForm("NoReturn")
NotRequired = SpecialForm("NotRequired")
Required = SpecialForm("Required")
Self = SpecialForm("Self")
TextIO = TypeExpression()
TypeAlias = SpecialForm("TypeAlias")
TypeGuard = SpecialForm("TypeGuard")
Unpack = SpecialForm("Unpack")


class Generic:
    __unsupported__ = "__orig_bases__ __orig_class__ __parameters__"
    __slots__ = ()

    @classmethod
    @fresh
    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, None)


class _ProtocolMeta(ABCMeta):
    pass


class Protocol(Generic, metaclass=_ProtocolMeta):
    __unsupported__ = "__protocol_attrs__"
    __slots__ = ()


class TypeVar(TypeExpression):
    __unsupported__ = "__bound__ __constraints__ __default__"
    __getitem__ = None

    def __init__(
        self,
        name: str,
        *constraints: Any,
        bound: Any = None,
        covariant: Any = False,
        contravariant: Any = False,
        infer_variance: Any = False,
        default: Any = None,
    ) -> None:
        self.__name__ = name
        self._sign = "" if infer_variance else "+" if covariant else "-" if contravariant else "~"

    def __repr__(self) -> str:
        return self._sign + self.__name__


class ParamSpec(TypeVar):
    @property
    def args(self) -> Any:
        return TypeExpression()

    @property
    def kwargs(self) -> Any:
        return TypeExpression()


class TypeVarTuple(TypeExpression):
    def __init__(self, name: str, *, default: Any = None) -> None:
        self.__name__ = name


AnyStr = TypeVar("AnyStr")


class NewType(TypeExpression):
    def __init__(self, name: str, tp: Any) -> None:
        self.__name__ = name
        self.__supertype__ = tp

    @inline
    def __call__(self, value: Any, /) -> Any:
        return value


class SupportsAbs(Protocol):
    __structure__ = "__abs__"


class SupportsBytes(Protocol):
    __structure__ = "__bytes__"


class SupportsComplex(Protocol):
    __structure__ = "__complex__"


class SupportsFloat(Protocol):
    __structure__ = "__float__"


class SupportsIndex(Protocol):
    __structure__ = "__index__"


class SupportsInt(Protocol):
    __structure__ = "__int__"


class SupportsRound(Protocol):
    __structure__ = "__round__"


@inline
def cast(typ: Any, val: Any) -> Any:
    return val


@inline
def assert_type(val: Any, typ: Any, /) -> Any:
    return val


def assert_never(arg: Any, /) -> NoReturn:
    text = repr(arg)
    if len(text) > 100:
        text = text[:100] + "..."
    raise AssertionError("Expected code to be unreachable, but got: " + text)


def overload(func: Any) -> Any:
    return _overload_dummy


def _overload_dummy(*args: Any, **kwds: Any) -> NoReturn:
    raise NotImplementedError(
        "You should not call an overloaded function. A series of @overload-decorated functions outside a "
        "stub module should always be followed by an implementation that is not @overload-ed."
    )


def final(f: Any) -> Any:
    return f


if HAS_OVERRIDE:

    def override(method: Any, /) -> Any:
        return method


def no_type_check(arg: Any) -> Any:
    return arg


def runtime_checkable(cls: Any) -> Any:
    return cls


class AbstractSet(metaclass=ClassAlias):
    __origin__ = abc.Set


class AsyncContextManager(metaclass=ClassAlias):
    __origin__ = contextlib.AbstractAsyncContextManager


class AsyncGenerator(metaclass=ClassAlias):
    __origin__ = abc.AsyncGenerator


class AsyncIterable(metaclass=ClassAlias):
    __origin__ = abc.AsyncIterable


class AsyncIterator(metaclass=ClassAlias):
    __origin__ = abc.AsyncIterator


class Awaitable(metaclass=ClassAlias):
    __origin__ = abc.Awaitable


class Callable(metaclass=ClassAlias):
    __origin__ = abc.Callable


class ChainMap(metaclass=ClassAlias):
    __origin__ = collections.ChainMap


class Collection(metaclass=ClassAlias):
    __origin__ = abc.Collection


class Container(metaclass=ClassAlias):
    __origin__ = abc.Container


class ContextManager(metaclass=ClassAlias):
    __origin__ = contextlib.AbstractContextManager


class Coroutine(metaclass=ClassAlias):
    __origin__ = abc.Coroutine


class Counter(metaclass=ClassAlias):
    __origin__ = collections.Counter


class DefaultDict(metaclass=ClassAlias):
    __origin__ = collections.defaultdict


class Deque(metaclass=ClassAlias):
    __origin__ = collections.deque


class Dict(metaclass=ClassAlias):
    __origin__ = dict


class FrozenSet(metaclass=ClassAlias):
    __origin__ = frozenset


class Generator(metaclass=ClassAlias):
    __origin__ = abc.Generator


class Hashable(metaclass=ClassAlias):
    __origin__ = abc.Hashable


class ItemsView(metaclass=ClassAlias):
    __origin__ = abc.ItemsView


class Iterable(metaclass=ClassAlias):
    __origin__ = abc.Iterable


class Iterator(metaclass=ClassAlias):
    __origin__ = abc.Iterator


class KeysView(metaclass=ClassAlias):
    __origin__ = abc.KeysView


class List(metaclass=ClassAlias):
    __origin__ = list


class Mapping(metaclass=ClassAlias):
    __origin__ = abc.Mapping


class MappingView(metaclass=ClassAlias):
    __origin__ = abc.MappingView


class MutableMapping(metaclass=ClassAlias):
    __origin__ = abc.MutableMapping


class MutableSequence(metaclass=ClassAlias):
    __origin__ = abc.MutableSequence


class MutableSet(metaclass=ClassAlias):
    __origin__ = abc.MutableSet


class OrderedDict(metaclass=ClassAlias):
    __origin__ = collections.OrderedDict


class Reversible(metaclass=ClassAlias):
    __origin__ = abc.Reversible


class Sequence(metaclass=ClassAlias):
    __origin__ = abc.Sequence


class Set(metaclass=ClassAlias):
    __origin__ = set


class Sized(metaclass=ClassAlias):
    __origin__ = abc.Sized


class Tuple(metaclass=ClassAlias):
    __origin__ = tuple


class Type(metaclass=ClassAlias):
    __origin__ = type


class ValuesView(metaclass=ClassAlias):
    __origin__ = abc.ValuesView
