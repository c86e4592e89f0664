"""`collections.defaultdict`."""

from typing import Any

from _exceptions import raise_kind
from _intrinsics import MISSING, TYPE_ERROR, fail, fresh, inline, type_of
from _versions import DEFAULTDICT_KEEPS_NEW_ENTRY


class defaultdict(dict):
    __module__ = "collections"
    __message_name__ = "collections.defaultdict"
    __unsupported__ = "__reduce__"
    __release_order__ = "default_factory"

    @inline
    def __setup__(self) -> None:
        dict.__setup__(self)
        self.default_factory = None

    def __init__(self, factory: Any = None, source: Any = MISSING, /, **keywords: Any) -> None:
        if factory is not None and not callable(factory):
            fail(TYPE_ERROR, "first argument must be callable or None")
        self.default_factory = factory
        self._update(source, keywords)

    def __missing__(self, key: Any, /) -> Any:
        factory = self.default_factory
        if factory is None:
            raise_kind(KeyError, key)
        value = factory()
        if DEFAULTDICT_KEEPS_NEW_ENTRY:
            return dict.setdefault(self, key, value)
        self[key] = value
        return value

    def __repr__(self) -> str:
        items = dict.__repr__(self)
        return f"{type_of(self).__name__}({self.default_factory!r}, {items})"

    @fresh
    def copy(self) -> Any:
        return type_of(self)(self.default_factory, self)

    __copy__ = copy

    @fresh
    def __or__(self, other: Any) -> Any:
        return self._union(self, other) if isinstance(other, dict) else NotImplemented

    @fresh
    def __ror__(self, other: Any) -> Any:
        return self._union(other, self) if isinstance(other, dict) else NotImplemented

    @fresh
    def _union(self, left: Any, right: Any) -> Any:
        result = type_of(self)(self.default_factory, left)
        result._absorb(right)
        return result
