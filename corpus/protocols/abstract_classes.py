"""`typing`, `abc`, `collections.abc`, `numbers` and `types`."""
import numbers
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import (
    Callable, Hashable, Iterable, Iterator, Mapping, MutableMapping, MutableSequence, MutableSet, Sequence, Sized,
)
from types import GeneratorType, MappingProxyType
from typing import Dict, Generic, List, Literal, NewType, Optional, Protocol, TypeVar, Union, cast

T = TypeVar("T", bound="Box")
Matrix = list[list[float]]
Table = Dict[str, Optional[List[int]]]
Number = int | float
Json = Union[int, str, None, List["Json"]]
Handler = Callable[[int], Literal["a", "b"]] | None
UserId = NewType("UserId", int)


class Box(Generic[T]):
    def __init__(self, item: T):
        self.item = item


class Named(Protocol[T]):
    def name(self) -> str: ...


class Base(ABC):
    @abstractmethod
    def run(self): ...


print(T, Box[int](3).item, Matrix(), deque[int]([1]), UserId(4), cast(int, "a"), type(Base).__name__)
print(isinstance(1, Number), isinstance("a", Number), isinstance(None, Optional[int]))
try:
    Named()
except TypeError as error:
    print(error)
try:
    Base()
except TypeError:
    print("abstract")


class Stack(MutableSequence):
    def __init__(self):
        self.items = []

    def __len__(self):
        return len(self.items)

    def __getitem__(self, index):
        return self.items[index]

    def __setitem__(self, index, item):
        self.items[index] = item

    def __delitem__(self, index):
        del self.items[index]

    def insert(self, index, item):
        self.items.insert(index, item)


class Lower(MutableMapping[str, int]):
    def __init__(self):
        self.data = {}

    def __len__(self):
        return len(self.data)

    def __iter__(self):
        return iter(self.data)

    def __getitem__(self, key):
        return self.data[key.lower()]

    def __setitem__(self, key, value):
        self.data[key.lower()] = value

    def __delitem__(self, key):
        del self.data[key.lower()]


class Bag(MutableSet):
    def __init__(self, items=()):
        self.items = list(dict.fromkeys(items))

    def __len__(self):
        return len(self.items)

    def __iter__(self):
        return iter(self.items)

    def __contains__(self, item):
        return item in self.items

    def add(self, item):
        if item not in self:
            self.items.append(item)

    def discard(self, item):
        if item in self:
            self.items.remove(item)


stack = Stack()
stack += [1, 2, 3, 2]
stack.reverse()
stack.remove(3)
print(list(stack), stack.pop(), 2 in stack, stack.count(2), stack.index(2, 1), list(reversed(stack)))
lower = Lower()
lower.update({"A": 1}, B=2)
print(lower.setdefault("C", 3), lower.pop("b"), lower.get("z"), list(lower.items()), lower == {"a": 1, "c": 3})
print("A" in lower.keys(), 3 in lower.values(), dict(lower), lower.popitem(), len(lower.keys() & {"c"}))
bag = Bag([1, 2, 3])
print(list(bag & [2, 5]), list(bag | [4]), list(bag - {1}), list(bag ^ [3, 4]), bag <= {1, 2, 3}, bag == bag)
bag -= [1]
print(bag.pop(), list(bag), bag.isdisjoint([3]))

KINDS = (Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Sized, Stack, numbers.Real, GeneratorType)
for value in (1, 1j, "a", (1,), [1], {1: 2}, range(2), (n for n in "a"), len, int, None, stack, lower):
    print("".join("x" if isinstance(value, kind) else "." for kind in KINDS))
proxy = MappingProxyType({"a": 1})
print(proxy, repr(proxy), proxy["a"], list(proxy.items()), isinstance(proxy, Mapping))
