"""Tools for functions."""

from typing import Any

from _aliases import GenericAlias
from _caches import cache, lru_cache
from _calls import arguments_text, keywords_dict, override_keywords
from _descriptors import BoundCallable
from _dispatch import singledispatch, singledispatchmethod
from _intrinsics import (
    MISSING,
    TYPE_ERROR,
    Const,
    allocate,
    copy_attributes,
    fail,
    fresh,
    has_method,
    inline,
    is_exactly,
    set_plain_attribute,
    unsupported,
)
from _iteration import is_iterable
from _object import class_path
from _ordering import total_ordering
from _versions import PARTIAL_BINDS, PARTIAL_METHOD_NAMES_ARGUMENT, REDUCE_TAKES_KEYWORD

__all__ = [
    "cache",
    "cached_property",
    "cmp_to_key",
    "lru_cache",
    "partial",
    "partialmethod",
    "reduce",
    "singledispatch",
    "singledispatchmethod",
    "total_ordering",
    "update_wrapper",
    "wraps",
]


def update_wrapper(wrapper: Any, wrapped: Any, assigned: Any = MISSING, updated: Any = MISSING) -> Any:
    if assigned is not MISSING or (updated is not MISSING and len(updated) > 0):
        unsupported("choosing the attributes that `update_wrapper` copies")
    if not callable(wrapper) and not has_method(wrapper, "__get__"):
        unsupported("`update_wrapper` on what is neither callable nor a descriptor")
    _copy_attribute(wrapper, wrapped, "__module__")
    _copy_attribute(wrapper, wrapped, "__name__")
    _copy_attribute(wrapper, wrapped, "__qualname__")
    _copy_attribute(wrapper, wrapped, "__doc__")
    if updated is MISSING:
        copy_attributes(wrapper, wrapped)
    wrapper.__wrapped__ = wrapped
    return wrapper


@inline
def _copy_attribute(wrapper: Any, wrapped: Any, name: Const) -> None:
    if hasattr(wrapped, name):
        setattr(wrapper, name, getattr(wrapped, name))


def wraps(wrapped: Any, assigned: Any = MISSING, updated: Any = MISSING) -> Any:
    return _Wrapping(lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated))


class _Wrapping:
    """CPython's is a `partial`, which would cost every decorator more to compile."""

    __name__ = "partial"
    __message_name__ = "functools.partial"
    __unsupported__ = "__class_getitem__ __get__ __repr__ __setstate__ args func keywords"

    def __init__(self, update: Any) -> None:
        self._update = update

    @inline
    def __call__(self, wrapper: Any) -> Any:
        return self._update(wrapper)


@fresh
@inline
def reduce(function: Any, iterable: Any, start: Any = MISSING, /, *, initial: Any = MISSING) -> Any:
    if initial is not MISSING and not REDUCE_TAKES_KEYWORD:
        fail(TYPE_ERROR, "reduce() takes no keyword arguments")
    if not is_iterable(iterable):
        fail(TYPE_ERROR, "reduce() arg 2 must support iteration")
    result = start if initial is MISSING else initial
    for item in iterable:
        result = item if result is MISSING else function(result, item)
    if result is MISSING:
        fail(TYPE_ERROR, "reduce() of empty iterable with no initial value")
    return result


class partial:
    __unsupported__ = "__setstate__"
    __message_name__ = "functools.partial"
    __release_order__ = "_function _args _keywords _exposed __dict__"

    @fresh
    @inline
    def __new__(cls, function: Any, /, *args: Any, **keywords: Any) -> Any:
        if not callable(function):
            fail(TYPE_ERROR, "the first argument must be callable")
        if is_exactly(function, partial):
            merged = override_keywords(function._current_keywords(), keywords)
            return _new_partial(cls, function._function, *function._args, *args, **merged)
        return _new_partial(cls, function, *args, **keywords)

    @classmethod
    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, None)

    @inline
    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self._function(*self._args, *args, **override_keywords(self._current_keywords(), keywords))

    if PARTIAL_BINDS:

        def __get__(self, instance: Any, owner: Any = None, /) -> Any:
            return self if instance is None else BoundCallable(self, instance)

    @inline
    def _current_keywords(self) -> Any:
        """They stay a static record unless the program gets hold of them, and so may change them."""
        exposed = self._exposed
        return self._keywords if exposed is None else exposed

    @property
    def func(self) -> Any:
        return self._function

    @property
    def args(self) -> Any:
        return self._args

    @property
    def keywords(self) -> Any:
        exposed = self._exposed
        if exposed is None:
            exposed = self._exposed = keywords_dict(self._keywords)
        return exposed

    def __repr__(self) -> str:
        arguments = arguments_text(self._function, *self._args, **self._current_keywords())
        return f"{class_path(type(self))}({arguments})"


@fresh
@inline
def _new_partial(cls: Any, function: Any, /, *args: Any, **keywords: Any) -> Any:
    self = allocate(cls)
    self._function = function
    self._args = args
    self._keywords = keywords
    self._exposed = None
    return self


class partialmethod:
    __unsupported__ = "__class_getitem__ __isabstractmethod__ __repr__ args func keywords"
    __release_order__ = "_function _args _keywords __dict__"

    def __init__(self, function: Any, /, *args: Any, **keywords: Any) -> None:
        if isinstance(function, (classmethod, staticmethod)):
            unsupported("a `partialmethod` of a class method or a static method")
        if not callable(function) and not has_method(function, "__get__"):
            if PARTIAL_METHOD_NAMES_ARGUMENT:
                fail(TYPE_ERROR, f"the first argument {function!r} must be a callable or a descriptor")
            fail(TYPE_ERROR, f"{function!r} is not callable or a descriptor")
        self._function = function
        self._args = args
        self._keywords = keywords

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        return self._call if instance is None else partial(self._call, instance)

    def _call(self, receiver: Any, /, *args: Any, **keywords: Any) -> Any:
        return self._function(receiver, *self._args, *args, **override_keywords(self._keywords, keywords))


@inline
def cmp_to_key(mycmp: Any) -> Any:
    return _KeyMaker(mycmp)


class _KeyMaker:
    """CPython's is a `KeyWrapper` without an object, which here would add `None` to the type of every key."""

    __unsupported__ = "__eq__ __ge__ __gt__ __le__ __lt__ obj"
    __name__ = "KeyWrapper"
    __message_name__ = "functools.KeyWrapper"
    __hash__ = None

    def __init__(self, compare: Any) -> None:
        self._compare = compare

    @inline
    def __call__(self, obj: Any) -> Any:
        return KeyWrapper(self._compare, obj)


class KeyWrapper:
    __unsupported__ = "__call__"
    __message_name__ = "functools.KeyWrapper"
    __release_order__ = "_compare obj"
    __hash__ = None

    @inline
    def __init__(self, compare: Any, obj: Any) -> None:
        self._compare = compare
        self.obj = obj

    @inline
    def _order(self, other: Any) -> Any:
        if not isinstance(other, KeyWrapper):
            fail(TYPE_ERROR, "other argument must be K instance")
        return self._compare(self.obj, other.obj)

    def __lt__(self, other: Any) -> Any:
        return self._order(other) < 0

    def __le__(self, other: Any) -> Any:
        return self._order(other) <= 0

    def __gt__(self, other: Any) -> Any:
        return self._order(other) > 0

    def __ge__(self, other: Any) -> Any:
        return self._order(other) >= 0

    def __eq__(self, other: object) -> Any:
        return self._order(other) == 0

    def __ne__(self, other: object) -> Any:
        return self._order(other) != 0


class cached_property:
    """An instance's own attribute hides it, so it runs only until that is set."""

    __unsupported__ = "__class_getitem__ attrname lock"

    def __init__(self, func: Any) -> None:
        if not callable(func):
            unsupported("a `cached_property` of what is not callable")
        self.func = func
        self.__doc__ = func.__doc__
        self._is_named = None

    def __set_name__(self, owner: Any, name: Const, /) -> None:
        self._name = name
        self._is_named = True

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        if instance is None:
            return self
        if self._is_named is None:
            fail(TYPE_ERROR, "Cannot use cached_property instance without calling __set_name__ on it.")
        value = self.func(instance)
        set_plain_attribute(instance, self._name, value)
        return value
