"""The abstract sets, with their mixin methods."""

from abc import abstractmethod
from typing import Any

from _abc_mappings import MappingView
from _abc_protocols import Collection, Iterable


class Set(Collection):
    __module__ = "collections.abc"
    __slots__ = ()
    __registered__ = "dict_items dict_keys frozenset set"
    __unsupported__ = "_hash"
    __hash__ = None

    def __le__(self, other: Any) -> Any:
        return (
            len(self) <= len(other) and _is_within(self, other) if isinstance(other, Set) else NotImplemented
        )

    def __ge__(self, other: Any) -> Any:
        return (
            len(self) >= len(other) and _is_within(other, self) if isinstance(other, Set) else NotImplemented
        )

    def __lt__(self, other: Any) -> Any:
        return len(self) < len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return len(self) > len(other) and self.__ge__(other) if isinstance(other, Set) else NotImplemented

    def __eq__(self, other: Any) -> Any:
        return len(self) == len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def isdisjoint(self, other: Any) -> bool:
        return not any(value in self for value in other)

    def __and__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return _like(self, (value for value in other if value in self))

    def __or__(self, other: Any) -> Any:
        return _like(self, _both(self, other)) if isinstance(other, Iterable) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        removed = _as_set(self, other)
        return _like(self, (value for value in self if value not in removed))

    def __rsub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return _like(self, (value for value in _as_set(self, other) if value not in self))

    def __xor__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        values = _as_set(self, other)
        return (self - values) | (values - self)

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__


def _is_within(values: Any, container: Any) -> bool:
    return all(value in container for value in values)


def _both(first: Any, second: Any) -> Any:
    yield from first
    yield from second


def _like(model: Any, values: Any) -> Any:
    if hasattr(model, "_from_iterable"):
        return getattr(model, "_from_iterable")(values)  # noqa: B009
    return set(values) if isinstance(model, MappingView) else type(model)(values)


def _as_set(model: Any, values: Any) -> Any:
    return values if isinstance(values, Set) else _like(model, values)


class MutableSet(Set):
    __module__ = "collections.abc"
    __slots__ = ()
    __registered__ = "set"

    @abstractmethod
    def add(self, value: Any) -> None:
        raise NotImplementedError

    @abstractmethod
    def discard(self, value: Any) -> None:
        raise NotImplementedError

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        for value in self:
            self.discard(value)
            return value
        raise KeyError from None

    def clear(self) -> None:
        try:
            while True:
                self.pop()
        except KeyError:
            return

    def __ior__(self, it: Any) -> Any:
        for value in it:
            self.add(value)
        return self

    def __iand__(self, it: Any) -> Any:
        for value in self - it:
            self.discard(value)
        return self

    def __isub__(self, it: Any) -> Any:
        if it is self:
            self.clear()
            return self
        for value in it:
            self.discard(value)
        return self

    def __ixor__(self, it: Any) -> Any:
        if it is self:
            self.clear()
            return self
        for value in _as_set(self, it):
            if value in self:
                self.discard(value)
            else:
                self.add(value)
        return self
