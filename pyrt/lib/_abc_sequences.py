"""The abstract sequences, with their mixin methods."""

from abc import abstractmethod
from typing import Any

from _abc_protocols import Collection, Reversible
from _hashing import equal
from _intrinsics import DONE
from _iterators import item_or_end


class Sequence(Reversible, Collection):
    __module__ = "collections.abc"
    __slots__ = ()
    __registered__ = "array bytearray bytes deque list range str tuple"

    @abstractmethod
    def __getitem__(self, index: Any) -> Any:
        raise IndexError

    def __iter__(self) -> Any:
        index = 0
        while (found := item_or_end(self, index)) is not DONE:
            # It outlives the end of the sequence.
            item = found
            yield item
            index += 1

    def __contains__(self, value: Any) -> bool:
        for item in self:
            if equal(item, value):
                return True
        return False

    def __reversed__(self) -> Any:
        for index in range(len(self) - 1, -1, -1):
            yield self[index]

    def index(self, value: Any, start: Any = 0, stop: Any = None) -> int:
        if start is not None and start < 0:
            start = max(len(self) + start, 0)
        if stop is not None and stop < 0:
            stop += len(self)
        while (stop is None or start < stop) and (found := item_or_end(self, start)) is not DONE:
            item = found
            if equal(item, value):
                return start
            start += 1
        raise ValueError

    def count(self, value: Any) -> int:
        # The item dies before the arguments, as it is the variable of an inner frame.
        return sum(1 for item in self if equal(item, value))


class MutableSequence(Sequence):
    __module__ = "collections.abc"
    __slots__ = ()
    __registered__ = "array bytearray deque list"

    @abstractmethod
    def __setitem__(self, index: Any, value: Any) -> None:
        raise IndexError

    @abstractmethod
    def __delitem__(self, index: Any) -> None:
        raise IndexError

    @abstractmethod
    def insert(self, index: Any, value: Any) -> None:
        raise IndexError

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        if values is self:
            self.extend(list(values))
            return
        for value in values:
            self.append(value)

    def __iadd__(self, values: Any) -> Any:
        self.extend(values)
        return self

    def pop(self, index: Any = -1) -> Any:
        item = self[index]
        del self[index]
        return item

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        try:
            while True:
                self.pop()
        except IndexError:
            return

    def reverse(self) -> None:
        last = len(self) - 1
        for front in range((last + 1) // 2):
            self[front], self[last - front] = self[last - front], self[front]
