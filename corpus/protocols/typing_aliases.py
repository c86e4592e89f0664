"""`typing.List` and its like stand for classes without being them."""

import collections.abc
import typing
from typing import Callable, Counter, Deque, Dict, Generic, Iterable, List, Optional, Sequence, Tuple, TypeVar

T = TypeVar("T")
Graph = Dict[int, List[Tuple[int, float]]]
Handler = Optional[Callable[[int], None]]


class Mixin:
    pass


class Stack(List[T], Mixin):
    pass


class Bag(Generic[T], Iterable[T]):
    def __iter__(self):
        return iter([1, 2])


print(List, Dict, typing.AbstractSet, List.__name__, List.__origin__, List is list, isinstance(List, type))
print(Sequence is collections.abc.Sequence, isinstance([], List), isinstance((), (Dict, Sequence)))
print(isinstance(None, List | None), isinstance(1, Optional[List]), issubclass(Stack, List))
print([cls.__name__ for cls in Stack.__mro__], [cls.__name__ for cls in Bag.__mro__])
print(Stack[int]([1]), list(Bag()), Counter("aab"), Deque[int]([1]), typing.OrderedDict.fromkeys("a")["a"])
try:
    List()
except TypeError as error:
    print(error)
