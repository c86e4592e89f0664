"""Named tuples and typed dicts. The compiler writes each named tuple's members, which see these names."""

from typing import Any, NoReturn

from _calls import keywords_dict
from _intrinsics import (
    ATTRIBUTE_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    cold,
    fail,
    fresh,
    inline,
    is_fixed,
    type_of,
    unsupported,
    wrap,
)
from _intrinsics import plain as plain
from _iteration import unpack
from _object import has_keywords
from _versions import REPLACE_RAISES_TYPE_ERROR


def namedtuple(*args: Any, **kwargs: Any) -> Any:
    unsupported("an indirect call of `namedtuple`")


class NamedTuple:
    __unsupported__ = "__classdictcell__ __orig_bases__"
    __module__ = "typing"

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        unsupported("an indirect call of `NamedTuple`")


class TypedDictMeta(type):
    __module__ = "typing"
    __name__ = "_TypedDictMeta"
    __unsupported__ = (
        "__annotations__ __delitem__ __ior__ __mutable_keys__ __optional_keys__ __readonly_keys__ "
        "__required_keys__ __setitem__ __total__ clear copy fromkeys get items keys pop popitem setdefault update "
        "values"
    )

    @fresh
    @inline
    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        return dict(*args, **kwargs)


class TypedDict(metaclass=TypedDictMeta):
    __unsupported__ = "__class_getitem__ __contains__ __getitem__ __iter__ __len__ __mro__ __reversed__"
    __module__ = "typing"

    @classmethod
    def __init_subclass__(cls, total: Any = True) -> None:
        pass


def make(cls: Any, iterable: Any, shape: Any) -> Any:
    """`shape` is a fixed tuple with an item for each field."""
    items = plain(iterable) if isinstance(iterable, tuple) else list(iterable)
    if len(items) != len(shape):
        fail(TYPE_ERROR, f"Expected {len(shape)} arguments, got {len(items)}")
    return wrap(cls, items if is_fixed(items) else unpack(items, shape))


@inline
def replaced(original: Any, items: Any, /, **unknown: Any) -> Any:
    if has_keywords(unknown):
        _fail_replacing(**unknown)
    return wrap(type_of(original), items)


@cold
def _fail_replacing(**unknown: Any) -> NoReturn:
    message = f"Got unexpected field names: {list(keywords_dict(unknown))!r}"
    fail(TYPE_ERROR if REPLACE_RAISES_TYPE_ERROR else VALUE_ERROR, message)


@cold
def fail_changing(action: str) -> NoReturn:
    fail(ATTRIBUTE_ERROR, f"can't {action} attribute")
