"""`property`, `staticmethod` and `classmethod` as objects. On a plain `def` the compiler applies them."""

from typing import Any, NoReturn

from _intrinsics import (
    ATTRIBUTE_ERROR,
    Const,
    call_special,
    cold,
    fail,
    fresh,
    has_method,
    inline,
    type_of,
)
from _text import concat
from _versions import CLASS_METHOD_CHAINS_DESCRIPTORS


class property:
    __unsupported__ = "__name__ __isabstractmethod__"
    __release_order__ = "fget fset fdel"

    def __setup__(self) -> None:
        self._name = None

    def __init__(self, fget: Any = None, fset: Any = None, fdel: Any = None, doc: Any = None) -> None:
        self.fget = fget
        self.fset = fset
        self.fdel = fdel
        self.__doc__ = getattr(fget, "__doc__", None) if doc is None and fget is not None else doc
        self._given_doc = doc

    def __set_name__(self, owner: Any, name: str, /) -> None:
        self._name = name

    @inline
    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        if instance is None:
            return self
        getter = self.fget
        if getter is None:
            _fail_without(self._name, instance, "getter")
        return getter(instance)

    @inline
    def __set__(self, instance: Any, value: Any, /) -> None:
        setter = self.fset
        if setter is None:
            _fail_without(self._name, instance, "setter")
        setter(instance, value)

    def __delete__(self, instance: Any, /) -> None:
        deleter = self.fdel
        if deleter is None:
            _fail_without(self._name, instance, "deleter")
        deleter(instance)

    @fresh
    def getter(self, function: Any, /) -> Any:
        return self._renamed(type_of(self)(function, self.fset, self.fdel, self._given_doc))

    @fresh
    def setter(self, function: Any, /) -> Any:
        return self._renamed(type_of(self)(self.fget, function, self.fdel, self._given_doc))

    @fresh
    def deleter(self, function: Any, /) -> Any:
        return self._renamed(type_of(self)(self.fget, self.fset, function, self._given_doc))

    def _renamed(self, copy: Any) -> Any:
        copy._name = self._name
        return copy


@cold
def _fail_without(name: Any, instance: Any, part: str) -> NoReturn:
    subject = "property" if name is None else concat("property ", repr(name))
    owner = type_of(instance).__qualname__
    fail(ATTRIBUTE_ERROR, concat(subject, " of '", owner, "' object has no ", part))


class _MethodWrapper:
    __unsupported__ = "__annotations__ __class_getitem__ __isabstractmethod__ __module__"

    def __init__(self, function: Any, /) -> None:
        # Private state keeps `copy` away, which CPython's refuse.
        self._is_uncopyable = None
        self.__func__ = function
        self.__wrapped__ = function
        if hasattr(function, "__qualname__"):
            self.__name__ = function.__name__
            self.__qualname__ = function.__qualname__
            self.__doc__ = function.__doc__

    def __repr__(self) -> str:
        kind = "<staticmethod(" if isinstance(self, staticmethod) else "<classmethod("
        return concat(kind, repr(self.__func__), ")>")


class staticmethod(_MethodWrapper):
    @inline
    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        return self.__func__

    @inline
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.__func__(*args, **kwargs)


class classmethod(_MethodWrapper):
    @inline
    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        function = self.__func__
        cls = type_of(instance) if owner is None else owner
        if CLASS_METHOD_CHAINS_DESCRIPTORS and has_method(function, "__get__"):
            return call_special(function, "__get__", cls, cls)
        return BoundCallable(function, cls)


class BoundCallable:
    """What a library descriptor gives where CPython makes a bound method."""

    __name__ = "method"

    @inline
    def __init__(self, function: Any, receiver: Any, /) -> None:
        self.__func__ = function
        self.__self__ = receiver

    @inline
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.__func__(self.__self__, *args, **kwargs)

    @inline
    def __getattr__(self, name: Const) -> Any:
        return getattr(self.__func__, name)

    def __eq__(self, other: Any, /) -> Any:
        if not isinstance(other, BoundCallable):
            return NotImplemented
        return self.__self__ is other.__self__ and self.__func__ is other.__func__

    def __hash__(self) -> int:
        return id(self.__self__) ^ id(self.__func__)

    def __repr__(self) -> str:
        name = getattr(self.__func__, "__qualname__", "?")
        return concat("<bound method ", name, " of ", repr(self.__self__), ">")


class member_descriptor:
    """A slot, as it is read from its class."""

    __unsupported__ = "__delete__ __eq__ __get__ __hash__ __name__ __objclass__ __qualname__ __set__"

    def __init__(self, name: str, owner: str) -> None:
        self._name, self._owner = name, owner

    def __repr__(self) -> str:
        return f"<member '{self._name}' of '{self._owner}' objects>"
