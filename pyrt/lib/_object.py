"""`object`, `type`, and the classes of the singletons."""

from typing import Any

from _aliases import union_of
from _intrinsics import (
    MISSING,
    OVERFLOW_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    address,
    allocate,
    call_special,
    cold,
    delete_plain_attribute,
    fail,
    fresh,
    get_plain_attribute,
    has_method,
    inherits_method,
    inline,
    int_is_small,
    is_keywords,
    is_mixed,
    keyword_items,
    needs_interpreter,
    set_plain_attribute,
    type_name,
    type_of,
    unsupported,
    word,
    word_shr_unsigned,
    word_to_int,
)
from _numbers import to_index
from _reflection import subclasses
from _text import concat
from _versions import NONE_HAS_FIXED_HASH, NOT_IMPLEMENTED_HAS_NO_TRUTH


@inline
def has_keywords(keywords: Any) -> bool:
    if is_keywords(keywords):
        return len(keyword_items(keywords)) > 0
    return len(keywords) > 0


@cold
def address_text(value: Any) -> str:
    """The end of a default repr."""
    return concat(" at ", hex(id(value)), ">")


@inline
def class_path(cls: Any) -> str:
    module = cls.__module__
    return cls.__qualname__ if module == "builtins" else concat(module, ".", cls.__qualname__)


def qualified_type(value: Any) -> str:
    """The name of its class in the newer of CPython's messages."""
    cls = type_of(value)
    return cls.__qualname__ if cls.__module__ == "__main__" else class_path(cls)


def reject_arguments(cls: Any, /, *args: Any, **kwargs: Any) -> None:
    if len(args) > 0 or has_keywords(kwargs):
        fail(TYPE_ERROR, concat(cls.__name__, "() takes no arguments"))


class object:
    __unsupported__ = (
        "__annotate__ __annotate_func__ __annotations__ __annotations_cache__ __dir__ __firstlineno__ "
        "__getstate__ __reduce__ __reduce_ex__ __release_buffer__ __sizeof__ __static_attributes__ "
        "__subclasshook__ __text_signature__ __type_params__ __vectorcalloffset__"
    )

    @fresh
    @inline
    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        self = allocate(cls)
        if len(args) > 0 or has_keywords(kwargs):
            if not inherits_method(self, "__new__", object):
                fail(TYPE_ERROR, "object.__new__() takes exactly one argument (the type to instantiate)")
            if inherits_method(self, "__init__", object):
                fail(TYPE_ERROR, concat(type_name(self), "() takes no arguments"))
        return self

    @inline
    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        if len(args) > 0 or has_keywords(kwargs):
            if not inherits_method(self, "__init__", object):
                fail(TYPE_ERROR, "object.__init__() takes exactly one argument (the instance to initialize)")
            if inherits_method(self, "__new__", object):
                fail(TYPE_ERROR, concat(type_name(self), "() takes no arguments"))

    @classmethod
    def __init_subclass__(cls, /, **kwargs: Any) -> None:
        if has_keywords(kwargs):
            fail(TYPE_ERROR, concat(cls.__qualname__, ".__init_subclass__() takes no keyword arguments"))

    @inline
    def __eq__(self, other: Any, /) -> Any:
        return True if self is other else NotImplemented

    @inline
    def __ne__(self, other: Any, /) -> Any:
        equal = call_special(self, "__eq__", other)
        return NotImplemented if equal is NotImplemented else not equal

    @inline
    def __lt__(self, other: Any, /) -> Any:
        return NotImplemented

    __le__ = __gt__ = __ge__ = __lt__

    @inline
    def __hash_word__(self) -> Word:
        if is_mixed() and isinstance(self, type):
            # A `dynamic` can be this class, and knows only its name.
            return self.__name__.__hash_word__()
        return word_shr_unsigned(address(self), 3)

    def __hash__(self) -> int:
        return word_to_int(object.__hash_word__(self))

    @cold
    def __repr__(self) -> str:
        return concat("<", class_path(type_of(self)), " object", address_text(self))

    def __str__(self) -> str:
        return repr(self)

    def __format__(self, spec: Any, /) -> str:
        if not isinstance(spec, str):
            fail(TYPE_ERROR, concat("__format__() argument must be str, not ", type_name(spec)))
        if spec:
            fail(TYPE_ERROR, concat("unsupported format string passed to ", type_name(self), ".__format__"))
        return str(self)

    @inline
    def __getattribute__(self, name: Const, /) -> Any:
        return get_plain_attribute(self, name)

    @inline
    def __setattr__(self, name: Const, value: Any, /) -> None:
        set_plain_attribute(self, name, value)

    @inline
    def __delattr__(self, name: Const, /) -> None:
        delete_plain_attribute(self, name)


class type:
    __unsupported__ = (
        "__abstractmethods__ __basicsize__ __call__ __dictoffset__ __flags__ __instancecheck__ __itemsize__ "
        "__orig_bases__ __prepare__ __subclasscheck__ __weakrefoffset__ register"
    )

    @inline
    def __new__(cls, value: Any, bases: Any = MISSING, namespace: Any = MISSING, /) -> Any:
        if bases is not MISSING:
            needs_interpreter("making a class with `type`")
        if has_method(value, "_stands_in"):
            return value.__class__
        return type_of(value)

    @cold
    def __repr__(self) -> str:
        return concat("<class '", class_path(self), "'>")

    @fresh
    def mro(self) -> Any:
        return list(self.__mro__)

    @fresh
    def __subclasses__(self) -> Any:
        return subclasses(self)

    def __or__(self, other: Any, /) -> Any:
        return union_of(self, other)

    def __ror__(self, other: Any, /) -> Any:
        return union_of(other, self)


class StandIn:
    """The base of a class whose `__class__` tells which of CPython's a value is of."""

    __hidden__ = True
    _stands_in = True


class NoneType:
    def __new__(cls) -> None:
        return None

    def __bool__(self) -> bool:
        return False

    def __hash_word__(self) -> Word:
        return word(0xFCA86420) if NONE_HAS_FIXED_HASH else word(0x5F3A1C)

    def __repr__(self) -> str:
        return "None"


class NotImplementedType:
    def __new__(cls) -> Any:
        return NotImplemented

    def __bool__(self) -> bool:
        if NOT_IMPLEMENTED_HAS_NO_TRUTH:
            fail(TYPE_ERROR, "NotImplemented should not be used in a boolean context")
        return True

    def __repr__(self) -> str:
        return "NotImplemented"


class ellipsis:
    def __new__(cls) -> Any:
        return ...

    def __repr__(self) -> str:
        return "Ellipsis"


class module:
    __unsupported__ = "__file__ __loader__ __package__ __path__ __spec__"

    def __init__(self, /, *args: Any, **keywords: Any) -> None:
        unsupported("making a module")

    def __repr__(self) -> str:
        unsupported("the repr of a module")


@inline
def callable(value: Any, /) -> bool:
    if isinstance(value, type) or has_method(value, "__call__"):
        return True
    return False


def id(value: Any, /) -> int:
    return word_to_int(address(value))


@inline
def checked_length(result: Any) -> int:
    length = to_index(result)
    if length < 0:
        fail(VALUE_ERROR, "__len__() should return >= 0")
    if not int_is_small(length) and length > 0x7FFFFFFFFFFFFFFF:
        fail(OVERFLOW_ERROR, "cannot fit 'int' into an index-sized integer")
    return length


@inline
def checked_bool(result: Any) -> bool:
    if not isinstance(result, bool):
        fail(TYPE_ERROR, concat("__bool__ should return bool, returned ", type_name(result)))
    return result
