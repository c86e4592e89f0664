"""Names for builtin types, and a few small classes."""

from typing import Any

from _aliases import GenericAlias, UnionType
from _async_generators import async_generator as AsyncGeneratorType
from _generators import coroutine as CoroutineType
from _generators import generator as GeneratorType
from _intrinsics import (
    TYPE_ERROR,
    Const,
    address,
    fail,
    fresh,
    is_exactly,
    is_keywords,
    keyword_items,
    set_plain_attribute,
    type_name,
    unsupported,
)
from _object import NoneType, NotImplementedType
from _object import ellipsis as EllipsisType
from _object import module as ModuleType
from _raising import traceback as TracebackType
from _sequences import repr_enter, repr_leave, takes_keys
from _versions import HAS_COPY_REPLACE, PROXY_HASHES_ITS_MAPPING

__all__ = [
    "AsyncGeneratorType",
    "CoroutineType",
    "EllipsisType",
    "GeneratorType",
    "GenericAlias",
    "MappingProxyType",
    "ModuleType",
    "NoneType",
    "NotImplementedType",
    "SimpleNamespace",
    "TracebackType",
    "UnionType",
    "coroutine",
]


def coroutine(func: Any) -> Any:
    unsupported("`types.coroutine` other than directly above a generator's `def`")


class SimpleNamespace:
    __unsupported__ = "__ge__ __gt__ __le__ __lt__"
    __message_name__ = "types.SimpleNamespace"
    __hash__ = None

    def __init__(self, /, **keywords: Any) -> None:
        if is_keywords(keywords):
            _set_each(self, keyword_items(keywords))
        else:
            self.__dict__.update(keywords)

    def __repr__(self) -> str:
        name = "namespace" if is_exactly(self, SimpleNamespace) else type_name(self)
        if not repr_enter(address(self)):
            return f"{name}(...)"
        try:
            shown = [f"{key}={item!r}" for key, item in self.__dict__.items() if isinstance(key, str) and key]
        finally:
            repr_leave()
        return f"{name}({', '.join(shown)})"

    def __eq__(self, other: object) -> Any:
        return self.__dict__ == other.__dict__ if isinstance(other, SimpleNamespace) else NotImplemented

    if HAS_COPY_REPLACE:

        def __replace__(self, /, **changes: Any) -> Any:
            copy = type(self)()
            copy.__dict__.update(self.__dict__, **changes)
            return copy


def _set_each(target: Any, items: Const) -> None:
    if len(items) > 0:
        set_plain_attribute(target, items[0][0], items[0][1])
        _set_each(target, items[1:])


class mappingproxy:
    __unsupported__ = "__ge__ __gt__ __le__ __lt__"
    __module__ = "builtins"

    def __init__(self, mapping: Any) -> None:
        if not takes_keys(mapping) or isinstance(mapping, (list, tuple)):
            fail(TYPE_ERROR, f"mappingproxy() argument must be a mapping, not {type_name(mapping)}")
        self._mapping = mapping

    @classmethod
    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, None)

    def __getitem__(self, key: Any) -> Any:
        return self._mapping[key]

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __iter__(self) -> Any:
        return iter(self._mapping)

    def __reversed__(self) -> Any:
        return self._mapping.__reversed__()

    def get(self, key: Any, default: Any = None, /) -> Any:
        return self._mapping.get(key, default)

    def keys(self) -> Any:
        return self._mapping.keys()

    def values(self) -> Any:
        return self._mapping.values()

    def items(self) -> Any:
        return self._mapping.items()

    @fresh
    def copy(self) -> Any:
        return self._mapping.copy()

    def __or__(self, other: Any) -> Any:
        return self._mapping | (other._mapping if isinstance(other, mappingproxy) else other)

    def __ror__(self, other: Any) -> Any:
        return other | self._mapping

    def __ior__(self, other: Any) -> Any:
        fail(TYPE_ERROR, "'|=' is not supported by mappingproxy; use '|' instead")

    def __eq__(self, other: object) -> Any:
        return self._mapping == other

    if PROXY_HASHES_ITS_MAPPING:

        def __hash__(self) -> int:
            return hash(self._mapping)

    else:
        __hash__ = None

    def __str__(self) -> str:
        return str(self._mapping)

    def __repr__(self) -> str:
        return f"mappingproxy({self._mapping!r})"


MappingProxyType = mappingproxy
