"""The classes of functions and methods. `src/infer/callables.rs` says which function is of which."""

from typing import Any

from _descriptors import BoundCallable
from _intrinsics import (
    Word,
    address,
    cold,
    fresh,
    inline,
    needs_interpreter,
    type_name,
    unsupported,
    word_shr_unsigned,
    word_to_int,
)
from _object import StandIn, address_text
from _text import concat


class _Callable:
    @fresh
    @inline
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self(*args, **kwargs)


class AnyFunction(_Callable):
    __hidden__ = True
    __unsupported__ = (
        "__annotations__ __builtins__ __closure__ __code__ __defaults__ __globals__ __kwdefaults__"
    )

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        needs_interpreter("making a function from code")


class BindingFunction(AnyFunction):
    __hidden__ = True

    @fresh
    @inline
    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        return self if instance is None else BoundCallable(self, instance)


class function(BindingFunction):
    __unsupported__ = "__isabstractmethod__"

    @cold
    def __repr__(self) -> str:
        return concat("<function ", self.__qualname__, address_text(self))


class method_descriptor(BindingFunction):
    __unsupported__ = "__objclass__ __text_signature__"

    @cold
    def __repr__(self) -> str:
        return _descriptor_repr("<method '", self)


class wrapper_descriptor(BindingFunction):
    __unsupported__ = "__objclass__ __text_signature__"

    @cold
    def __repr__(self) -> str:
        return _descriptor_repr("<slot wrapper '", self)


@inline
def _descriptor_repr(start: str, self: Any) -> str:
    return concat(start, self.__name__, "' of '", self.__qualname__.partition(".")[0], "' objects>")


class builtin_function(AnyFunction):
    __name__ = "builtin_function_or_method"
    __registered__ = "builtin_function_or_method"
    __unsupported__ = "__self__ __text_signature__"

    @cold
    def __repr__(self) -> str:
        return concat("<built-in function ", self.__name__, ">")


class _Builtin(StandIn):
    @property
    def __class__(self) -> Any:
        return builtin_function


class builtin_static_method(_Builtin, builtin_function):
    __name__ = "builtin_function_or_method"

    @cold
    def __repr__(self) -> str:
        return concat("<built-in method ", self.__name__, " of type object", address_text(self))


class random_builtin(_Builtin, builtin_function):
    __name__ = "builtin_function_or_method"

    @cold
    def __repr__(self) -> str:
        return concat("<built-in method ", self.__name__, " of Random object", address_text(self))


class random_method(StandIn, AnyFunction):
    __name__ = "method"
    __unsupported__ = "__func__ __self__"

    @property
    def __class__(self) -> Any:
        return method

    @cold
    def __repr__(self) -> str:
        return concat(
            "<bound method Random.", self.__name__, " of <random.Random object", address_text(self), ">"
        )


class Quitter(AnyFunction):
    __module__ = "_sitebuiltins"

    def __repr__(self) -> str:
        return unsupported("the repr of `exit` or `quit`")


class AnyMethod(_Callable):
    __hidden__ = True

    def __new__(cls, /, *args: Any) -> Any:
        unsupported("binding a method with `MethodType`")

    def __eq__(self, other: Any, /) -> Any:
        if not isinstance(other, AnyMethod):
            return NotImplemented
        return self.__self__ is other.__self__ and self.__func__ is other.__func__

    def __hash_word__(self) -> Word:
        return word_shr_unsigned(address(self.__self__) ^ address(self.__func__), 3)

    def __hash__(self) -> int:
        return word_to_int(self.__hash_word__())


class method(AnyMethod):
    __registered__ = "method"

    @cold
    def __repr__(self) -> str:
        return concat("<bound method ", self.__func__.__qualname__, " of ", repr(self.__self__), ">")


class builtin_method(_Builtin, AnyMethod):
    __name__ = "builtin_function_or_method"

    @cold
    def __repr__(self) -> str:
        return concat("<built-in method ", self.__name__, _of_object(self.__self__))


class method_wrapper(AnyMethod):
    __name__ = "method-wrapper"

    @cold
    def __repr__(self) -> str:
        return concat("<method-wrapper '", self.__name__, "'", _of_object(self.__self__))


@inline
def _of_object(owner: Any) -> str:
    return concat(" of ", type_name(owner), " object", address_text(owner))
