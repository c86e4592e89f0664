"""The abstract mappings and their views, with their mixin methods."""

from abc import abstractmethod
from typing import Any

from _abc_protocols import Collection, Sized
from _abc_sets import Set
from _aliases import GenericAlias
from _calls import keywords_dict
from _hashing import equal
from _intrinsics import DONE, MISSING
from _object import has_keywords


class Mapping(Collection):
    __module__ = "collections.abc"
    __slots__ = ()
    __registered__ = "dict mappingproxy"
    __hash__ = None
    __reversed__ = None

    @abstractmethod
    def __getitem__(self, key: Any) -> Any:
        raise KeyError

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: Any) -> bool:
        try:
            self[key]
        except KeyError:
            return False
        return True

    def keys(self) -> Any:
        return KeysView(self)

    def items(self) -> Any:
        return ItemsView(self)

    def values(self) -> Any:
        return ValuesView(self)

    def __eq__(self, other: object) -> Any:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping):
    __module__ = "collections.abc"
    __slots__ = ()
    __registered__ = "dict"

    @abstractmethod
    def __setitem__(self, key: Any, value: Any) -> None:
        raise KeyError

    @abstractmethod
    def __delitem__(self, key: Any) -> None:
        raise KeyError

    def pop(self, key: Any, default: Any = MISSING) -> Any:
        try:
            value = self[key]
        except KeyError:
            if default is MISSING:
                raise
            return default
        del self[key]
        return value

    def popitem(self) -> Any:
        key = next(iter(self), DONE)
        if key is DONE:
            raise KeyError from None
        value = self[key]
        del self[key]
        return key, value

    def clear(self) -> None:
        try:
            while True:
                self.popitem()
        except KeyError:
            return

    def update(self, other: Any = MISSING, /, **keywords: Any) -> None:
        if isinstance(other, Mapping):
            for key in other:
                self[key] = other[key]
        elif hasattr(other, "keys"):
            for key in other.keys():
                self[key] = other[key]
        elif other is not MISSING:
            for key, value in other:
                self[key] = value
        if has_keywords(keywords):
            for key, value in keywords_dict(keywords).items():
                self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            self[key] = default
        return default


class MappingView(Sized):
    __module__ = "collections.abc"
    __registered__ = "dict_items dict_keys dict_values"

    @classmethod
    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, None)

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView, Set):
    __module__ = "collections.abc"
    __slots__ = ()
    __registered__ = "dict_keys"

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping

    def __iter__(self) -> Any:
        yield from self._mapping


class ItemsView(MappingView, Set):
    __module__ = "collections.abc"
    __slots__ = ()
    __registered__ = "dict_items"

    def __contains__(self, item: Any) -> bool:
        key, value = item
        try:
            found = self._mapping[key]
        except KeyError:
            return False
        return equal(found, value)

    def __iter__(self) -> Any:
        for key in self._mapping:
            yield key, self._mapping[key]


class ValuesView(MappingView, Collection):
    __module__ = "collections.abc"
    __slots__ = ()
    __registered__ = "dict_values"

    def __contains__(self, value: Any) -> bool:
        for key in self._mapping:
            found = self._mapping[key]
            if equal(found, value):
                return True
        return False

    def __iter__(self) -> Any:
        for key in self._mapping:
            yield self._mapping[key]
