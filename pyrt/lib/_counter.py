"""`collections.Counter`."""

from collections.abc import Mapping
from heapq import nlargest
from itertools import chain, repeat, starmap
from typing import Any

from _calls import keywords_dict
from _exceptions import raise_kind
from _hashing import is_inert
from _intrinsics import array_poke, fresh, has_method, inherits_method, inline, type_of
from _object import has_keywords
from _sequences import at_least, at_most


@inline
def _is_mapping(value: Any) -> bool:
    return isinstance(value, dict) or (has_method(value, "items") and isinstance(value, Mapping))


@inline
def _count_of(item: Any) -> Any:
    return item[1]


class Counter(dict):
    __module__ = "collections"
    __unsupported__ = "__reduce__"
    __hash__ = None

    def __init__(self, iterable: Any = None, /, **keywords: Any) -> None:
        super().__init__()
        self.update(iterable, **keywords)

    @classmethod
    def fromkeys(cls, iterable: Any, v: Any = None) -> Any:
        raise_kind(NotImplementedError, "Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    @inline
    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        if key in self:
            super().__delitem__(key)

    def total(self) -> Any:
        return sum(self.values())

    @fresh
    def most_common(self, n: Any = None) -> Any:
        if n is not None and not isinstance(n, int):
            return nlargest(n, self.items(), _count_of)
        ranking = sorted(self.items(), key=_count_of, reverse=True)
        if n is not None and n < len(ranking):
            del ranking[max(n, 0) :]
        return ranking

    def elements(self) -> Any:
        return chain.from_iterable(starmap(repeat, self.items()))

    def update(self, iterable: Any = None, /, **keywords: Any) -> None:
        if iterable is None:
            pass
        elif not _is_mapping(iterable):
            self._tally(iterable)
        elif self:
            # A finaliser can tell that CPython has a variable with `self.get` in it.
            held = self
            for key, count in iterable.items():
                self[key] = count + held.get(key, 0)
        else:
            super().update(iterable)
        if has_keywords(keywords):
            self.update(keywords_dict(keywords))

    def _tally(self, keys: Any) -> None:
        for key in keys:
            self._count_one(key)
            del key

    @inline
    def _count_one(self, key: Any) -> None:
        if not inherits_method(self, "get", dict) or not inherits_method(self, "__setitem__", dict):
            self[key] = self.get(key, 0) + 1
            return
        code = self._code_of(key)
        position = self._find(key, code)
        if not is_inert(key):
            # CPython searches again to store, and the program's `__eq__` can tell.
            self._store(code, key, 1 if position < 0 else self._value_at(position) + 1)
        elif position < 0:
            self._add(code, key, 1)
        elif isinstance(count := self._value_at(position), int):
            array_poke(self, "entries", position, 2, count + 1)
        else:
            self._store(code, key, count + 1)

    def subtract(self, iterable: Any = None, /, **keywords: Any) -> None:
        held = self
        if iterable is None:
            pass
        elif _is_mapping(iterable):
            for key, count in iterable.items():
                self[key] = held.get(key, 0) - count
        else:
            for key in iterable:
                self[key] = held.get(key, 0) - 1
        if has_keywords(keywords):
            self.subtract(keywords_dict(keywords))

    @fresh
    def copy(self) -> Any:
        return type_of(self)(self)

    def __repr__(self) -> str:
        name = type_of(self).__name__
        if not self:
            return f"{name}()"
        try:
            shown = dict(self.most_common())
        except TypeError:
            shown = dict(self)
        return f"{name}({shown!r})"

    # Comparing, with missing counts as zero.

    def _agrees(self, other: Any, relation: Any) -> bool:
        for key in self:
            if not relation(self[key], other[key]):
                return False
        for key in other:
            if not relation(self[key], other[key]):
                return False
        return True

    def __eq__(self, other: object) -> Any:
        return self._agrees(other, _matches) if isinstance(other, Counter) else NotImplemented

    def __ne__(self, other: object) -> Any:
        return not self._agrees(other, _matches) if isinstance(other, Counter) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self._agrees(other, at_most) if isinstance(other, Counter) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return self._agrees(other, at_least) if isinstance(other, Counter) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self >= other and self != other if isinstance(other, Counter) else NotImplemented

    # Arithmetic, which keeps only positive counts.

    @inline
    def _offer(self, key: Any, count: Any) -> None:
        if count > 0:
            self[key] = count

    def _offer_rest(self, left: Any, right: Any) -> None:
        for key, count in right.items():
            if key not in left:
                self._offer(key, count)

    @fresh
    def __add__(self, other: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        result = Counter()
        for key, count in self.items():
            result._offer(key, count + other[key])
        result._offer_rest(self, other)
        return result

    @fresh
    def __sub__(self, other: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        result = Counter()
        for key, count in self.items():
            result._offer(key, count - other[key])
        for key, count in other.items():
            if key not in self:
                result._offer(key, 0 - count)
        return result

    @fresh
    def __or__(self, other: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        result = Counter()
        for key, count in self.items():
            result._offer(key, max(count, other[key]))
        result._offer_rest(self, other)
        return result

    @fresh
    def __and__(self, other: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        result = Counter()
        for key, count in self.items():
            result._offer(key, min(other[key], count))
        return result

    @fresh
    def __pos__(self) -> Any:
        result = Counter()
        for key, count in self.items():
            result._offer(key, count)
        return result

    @fresh
    def __neg__(self) -> Any:
        result = Counter()
        for key, count in self.items():
            result._offer(key, 0 - count)
        return result

    def _pruned(self) -> Any:
        for key in [key for key, count in self.items() if not count > 0]:
            del self[key]
        return self

    def __iadd__(self, other: Any) -> Any:
        for key, count in other.items():
            self[key] += count
        return self._pruned()

    def __isub__(self, other: Any) -> Any:
        for key, count in other.items():
            self[key] -= count
        return self._pruned()

    def __ior__(self, other: Any) -> Any:
        for key, count in other.items():
            if count > self[key]:
                self[key] = count
        return self._pruned()

    def __iand__(self, other: Any) -> Any:
        for key, count in self.items():
            least = other[key]
            if least < count:
                self[key] = least
        return self._pruned()


@inline
def _matches(left: Any, right: Any) -> Any:
    return left == right
