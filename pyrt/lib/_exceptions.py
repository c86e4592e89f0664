"""The builtin exception classes."""

from typing import Any, NoReturn

from _failure import lacking
from _intrinsics import (
    ATTRIBUTE_ERROR,
    MISSING,
    TYPE_ERROR,
    Raised,
    allocate,
    cold,
    fail,
    holds_frames,
    in_extension,
    inline,
    is_exactly,
    is_extension,
    keeps_locals,
    plain,
    type_name,
    type_of,
)
from _object import has_keywords
from _raising import traceback, traceback_of
from _runtime import (
    get_cause,
    get_context,
    get_suppress_context,
    handled,
    rethrow_instance,
    set_cause,
    set_context,
    set_suppress_context,
    set_traceback,
)
from _text import concat
from _versions import ADD_NOTE_NAMES_ITSELF


@cold
def raise_kind(cls: Any, *args: Any) -> NoReturn:
    raise cls(*args)


@cold
def raise_with_value(cls: Any, value: Any) -> NoReturn:
    """As `PyErr_SetObject` does, which takes a tuple for the arguments and an instance for the exception."""
    if value is None:
        raise cls
    if isinstance(value, cls):
        raise value
    if isinstance(value, tuple):
        raise cls(*plain(value))
    raise cls(value)


@cold
def raise_after(error: Any, context: Any, hides_context: bool) -> NoReturn:
    """For an error that CPython's library raises while it handles another."""
    if get_context(context) is None:
        set_context(context, handled())
    set_context(error, context)
    set_suppress_context(error, hides_context)
    rethrow_instance(error)


@cold
def lacks(value: Any, name: str) -> Any:
    """The error of reading an attribute that the value does not have."""
    if isinstance(value, type):
        return AttributeError(concat("type object '", value.__name__, "' has no attribute '", name, "'"))
    return AttributeError(concat("'", type_name(value), "' object has no attribute '", name, "'"))


class OwnWording:
    """A message that is not CPython's. A traceback shows it as pycc's, and a program cannot read it."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        # An extension must not end its host.
        if not is_extension():
            lacking(concat("CPython's wording of the TypeError `", self._text, "`"))
        return self._marked()

    def __repr__(self) -> str:
        return repr(str(self))

    def _marked(self) -> str:
        return concat(self._text, " (as pycc words it)")


class BaseException:
    __unsupported__ = "__reduce__ __setstate__"

    @inline
    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        self = allocate(cls)
        self._notes = None
        self._set_args(args)
        return self

    @inline
    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        if has_keywords(kwargs):
            fail(TYPE_ERROR, concat(type_name(self), "() takes no keyword arguments"))
        self._set_args(args)

    @inline
    def _set_args(self, args: Any) -> None:
        # One field for all lengths would make every instance allocate a tuple.
        self._only = args[0] if len(args) == 1 else MISSING
        self._several = args if len(args) > 1 else None

    @property
    def args(self) -> Any:
        only = self._only
        if is_exactly(only, OwnWording):
            return (str(only),)
        if only is not MISSING:
            return (only,)
        several = self._several
        return () if several is None else several

    @args.setter
    def args(self, args: Any) -> None:
        self._set_args(args if isinstance(args, tuple) else tuple(args))

    @cold
    def __str__(self) -> str:
        only = self._only
        if only is not MISSING:
            return str(only)
        several = self._several
        return "" if several is None else repr(several)

    @cold
    def __repr__(self) -> str:
        name = type_of(self).__name__
        only = self._only
        if only is not MISSING:
            return concat(name, "(", repr(only), ")")
        several = self._several
        return concat(name, "()" if several is None else repr(several))

    @property
    def __cause__(self) -> Raised:
        return get_cause(self)

    @__cause__.setter
    def __cause__(self, cause: Any) -> None:
        if cause is not None and not isinstance(cause, BaseException):
            fail(TYPE_ERROR, "exception cause must be None or derive from BaseException")
        set_cause(self, cause)
        set_suppress_context(self, True)

    @property
    def __context__(self) -> Raised:
        return get_context(self)

    @__context__.setter
    def __context__(self, context: Any) -> None:
        if context is not None and not isinstance(context, BaseException):
            fail(TYPE_ERROR, "exception context must be None or derive from BaseException")
        set_context(self, context)

    @property
    def __suppress_context__(self) -> bool:
        return get_suppress_context(self)

    @__suppress_context__.setter
    def __suppress_context__(self, suppress: Any) -> None:
        if not isinstance(suppress, bool):
            fail(TYPE_ERROR, "attribute value type must be bool")
        set_suppress_context(self, suppress)

    @property
    def __traceback__(self) -> Any:
        return traceback_of(self)

    @__traceback__.setter
    def __traceback__(self, trace: Any) -> None:
        if trace is None:
            set_traceback(self, None)
        elif isinstance(trace, traceback):
            set_traceback(self, trace)
        else:
            fail(TYPE_ERROR, "__traceback__ must be a traceback or None")

    def with_traceback(self, trace: Any, /) -> Any:
        self.__traceback__ = trace
        return self

    @property
    def __notes__(self) -> Any:
        notes = self._notes
        if notes is None:
            message = concat("'", type_name(self), "' object has no attribute '__notes__'")
            fail_missing(message, "__notes__", self)
        return notes

    @__notes__.setter
    def __notes__(self, notes: Any) -> None:
        self._notes = notes

    @cold
    def add_note(self, note: Any, /) -> None:
        if not isinstance(note, str):
            if ADD_NOTE_NAMES_ITSELF:
                given = "None" if note is None else type_name(note)
                fail(TYPE_ERROR, concat("add_note() argument must be str, not ", given))
            fail(TYPE_ERROR, concat("note must be a str, not '", type_name(note), "'"))
        notes = self._notes
        if notes is None:
            self._notes = [note]
        else:
            notes.append(note)


class GeneratorExit(BaseException): ...


class KeyboardInterrupt(BaseException): ...


class SystemExit(BaseException):
    def __setup__(self) -> None:
        self.code = None

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if len(args) > 0:
            self.code = args[0] if len(args) == 1 else args


class Exception(BaseException): ...


class StopIteration(Exception):
    def __setup__(self) -> None:
        self.value = None

    @inline
    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.value = args[0] if len(args) > 0 else None


class StopAsyncIteration(Exception): ...


class ArithmeticError(Exception): ...


class OverflowError(ArithmeticError): ...


class ZeroDivisionError(ArithmeticError): ...


class AssertionError(Exception): ...


class AttributeError(Exception):
    __unsupported__ = "name obj"

    def __setup__(self) -> None:
        self._missing = None


@cold
def fail_missing(message: str, name: str, owner: Any) -> NoReturn:
    """Raises an `AttributeError` that has a `name` and an `obj`, if CPython could read those or a finaliser tell."""
    if not in_extension() and not keeps_locals():
        fail(ATTRIBUTE_ERROR, message)
    error: Any = AttributeError(message)
    error._missing = name
    if holds_frames() or not in_extension():
        error._owner = owner
    raise error


class LookupError(Exception): ...


class IndexError(LookupError): ...


class KeyError(LookupError):
    @cold
    def __str__(self) -> str:
        only = self._only
        if only is not MISSING:
            return repr(only)
        several = self._several
        return "" if several is None else repr(several)


class MemoryError(Exception): ...


class NameError(Exception):
    __unsupported__ = "name"


class UnboundLocalError(NameError): ...


class RuntimeError(Exception): ...


class NotImplementedError(RuntimeError): ...


class RecursionError(RuntimeError): ...


class TypeError(Exception): ...


class ValueError(Exception): ...
