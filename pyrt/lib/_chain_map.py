"""`collections.ChainMap`."""

from collections.abc import Mapping, MutableMapping
from typing import Any

from _calls import keywords_dict
from _exceptions import raise_after
from _intrinsics import MISSING, address, fresh, is_exactly, type_of
from _object import has_keywords
from _sequences import repr_enter, repr_leave


class ChainMap(MutableMapping):
    __module__ = "collections"

    def __init__(self, *maps: Any) -> None:
        self.maps = [{}] if len(maps) == 0 else list(maps)

    @classmethod
    @fresh
    def fromkeys(cls, iterable: Any, value: Any = None, /) -> Any:
        return cls(dict.fromkeys(iterable, value))

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def __getitem__(self, key: Any) -> Any:
        for layer in self.maps:
            if is_exactly(layer, dict):
                value = layer.get(key, MISSING)
                if value is not MISSING:
                    return value
                continue
            try:
                return layer[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def get(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        return default

    def __contains__(self, key: Any) -> bool:
        for layer in self.maps:
            if key in layer:
                return True
        return False

    def __len__(self) -> int:
        keys = set()
        for layer in self.maps:
            keys.update(layer)
        return len(keys)

    def __iter__(self) -> Any:
        keys = {}
        for layer in reversed(self.maps):
            keys |= dict.fromkeys(layer)
        return iter(keys)

    def __bool__(self) -> bool:
        return any(self.maps)

    def __repr__(self) -> str:
        if not repr_enter(address(self)):
            return "..."
        try:
            return f"{type_of(self).__name__}({', '.join([repr(layer) for layer in self.maps])})"
        finally:
            repr_leave()

    def copy(self) -> Any:
        return type_of(self)(self.maps[0].copy(), *self.maps[1:])

    __copy__ = copy

    def new_child(self, m: Any = None, **keywords: Any) -> Any:
        if m is None:
            return type_of(self)(keywords_dict(keywords), *self.maps)
        if has_keywords(keywords):
            m.update(keywords_dict(keywords))
        return type_of(self)(m, *self.maps)

    @property
    def parents(self) -> Any:
        return type_of(self)(*self.maps[1:])

    # Changes go to the first mapping.

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        try:
            del self.maps[0][key]
        except KeyError as error:
            raise_after(_absent(key), error, False)

    def pop(self, key: Any, *default: Any) -> Any:
        try:
            return self.maps[0].pop(key, *default)
        except KeyError as error:
            raise_after(_absent(key), error, False)

    def popitem(self) -> Any:
        try:
            return self.maps[0].popitem()
        except KeyError as error:
            raise_after(KeyError("No keys found in the first mapping."), error, False)

    def clear(self) -> None:
        self.maps[0].clear()

    def __ior__(self, other: Any) -> Any:
        self.maps[0].update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return ChainMap.__ior__(self.copy(), other) if isinstance(other, Mapping) else NotImplemented

    @fresh
    def __ror__(self, other: Any) -> Any:
        if not isinstance(other, Mapping):
            return NotImplemented
        merged = dict(other)
        for layer in reversed(self.maps):
            merged.update(layer)
        return type_of(self)(merged)


def _absent(key: Any) -> Any:
    return KeyError(f"Key not found in the first mapping: {key!r}")
