"""Abstract base classes. The compiler works out which methods are still abstract."""

from typing import Any

__all__ = ["ABC", "ABCMeta", "abstractmethod"]


class ABCMeta(type):
    pass


class ABC(metaclass=ABCMeta):
    __slots__ = ()


def abstractmethod(function: Any) -> Any:
    return function
