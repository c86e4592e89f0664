"""The abstract classes that only ask for methods."""

from abc import ABCMeta, abstractmethod
from typing import Any

from _aliases import GenericAlias
from _delegates import exception_to_throw


def close_by_throwing(resumable: Any, kind: str) -> None:
    try:
        resumable.throw(GeneratorExit)
    except (GeneratorExit, StopIteration):
        return
    raise RuntimeError(f"{kind} ignored GeneratorExit")


class Hashable(metaclass=ABCMeta):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__hash__"

    @abstractmethod
    def __hash__(self) -> int:
        return 0


class Sized(metaclass=ABCMeta):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__len__"

    @abstractmethod
    def __len__(self) -> int:
        return 0


class Container(metaclass=ABCMeta):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__contains__"

    @classmethod
    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, None)

    @abstractmethod
    def __contains__(self, x: Any) -> bool:
        return False


class Callable(metaclass=ABCMeta):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__call__"
    __registered__ = "type"

    @classmethod
    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, None)

    @abstractmethod
    def __call__(self, *args: Any, **kwds: Any) -> Any:
        return False


class Iterable(metaclass=ABCMeta):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__iter__"

    @classmethod
    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, None)

    @abstractmethod
    def __iter__(self) -> Any:
        yield from ()


class Iterator(Iterable):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__iter__ __next__"

    @abstractmethod
    def __next__(self) -> Any:
        raise StopIteration

    def __iter__(self) -> Any:
        return self


class Reversible(Iterable):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__iter__ __reversed__"
    __registered__ = "array bytearray bytes str tuple"

    @abstractmethod
    def __reversed__(self) -> Any:
        yield from ()


class Collection(Sized, Iterable, Container):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__contains__ __iter__ __len__"
    __registered__ = "dict_values"


class Generator(Iterator):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__iter__ __next__ close send throw"

    @abstractmethod
    def send(self, value: Any) -> Any:
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise exception_to_throw(typ, val, tb)

    def __next__(self) -> Any:
        return self.send(None)

    def close(self) -> None:
        close_by_throwing(self, "generator")


class Awaitable(metaclass=ABCMeta):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__await__"

    @classmethod
    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, None)

    @abstractmethod
    def __await__(self) -> Any:
        yield


class Coroutine(Awaitable):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__await__ close send throw"

    @abstractmethod
    def send(self, value: Any) -> Any:
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise exception_to_throw(typ, val, tb)

    def close(self) -> None:
        close_by_throwing(self, "coroutine")


class AsyncIterable(metaclass=ABCMeta):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__aiter__"

    @classmethod
    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, None)

    @abstractmethod
    def __aiter__(self) -> Any:
        return AsyncIterator()


class AsyncIterator(AsyncIterable):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__aiter__ __anext__"

    @abstractmethod
    async def __anext__(self) -> Any:
        raise StopAsyncIteration

    def __aiter__(self) -> Any:
        return self


class AsyncGenerator(AsyncIterator):
    __module__ = "collections.abc"
    __slots__ = ()
    __structure__ = "__aiter__ __anext__ aclose asend athrow"

    @abstractmethod
    async def asend(self, value: Any) -> Any:
        raise StopAsyncIteration

    @abstractmethod
    async def athrow(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise exception_to_throw(typ, val, tb)

    async def __anext__(self) -> Any:
        return await self.asend(None)

    async def aclose(self) -> None:
        try:
            await self.athrow(GeneratorExit)
        except (GeneratorExit, StopAsyncIteration):
            return
        raise RuntimeError("asynchronous generator ignored GeneratorExit")
