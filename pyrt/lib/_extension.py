"""What the twin of an extension module uses to talk to CPython. The externs are in `pyrt/shim`."""

import sys
from enum import Enum
from typing import Any

from _bytes import from_latin1
from _functions import AnyFunction
from _intrinsics import (
    Const,
    Raised,
    Word,
    extern,
    inline,
    is_among,
    is_exactly,
    is_fixed,
    type_of,
    unsupported,
    word,
    word_to_int,
)
from _object import module
from _program import poll as poll
from _shared_state import Describer
from _shared_state import Sharer as Sharer

NONE = 0
BOOL = 1
INT = 2
FLOAT = 3
STR = 4
BYTES = 5
TUPLE = 6

# How a write failed.
_OS_ERROR = 1
_ENCODING_ERROR = 2


@extern
def host_wait() -> Word: ...
@extern
def host_allow_interrupts(allowed: bool) -> None: ...
@extern(raises=True)
def host_write(text: str, is_error: bool) -> Word: ...
@extern(raises=True)
def host_flush(is_error: bool) -> Word: ...
@extern
def host_has_effects() -> bool: ...
@extern(raises=True)
def host_compare() -> None: ...
@extern
def host_next_is(kind: Word) -> bool: ...
@extern(raises=True)
def host_take_word(kind: Word) -> Word: ...
@extern(raises=True)
def host_take_int() -> int: ...
@extern(raises=True)
def host_take_float() -> float: ...
@extern(raises=True)
def host_take_text(kind: Word) -> str: ...
@extern
def host_give_none() -> None: ...
@extern
def host_give_bool(value: bool) -> None: ...
@extern
def host_give_int(value: int) -> None: ...
@extern
def host_give_float(value: float) -> None: ...
@extern
def host_give_str(value: str) -> None: ...
@extern
def host_give_bytes(latin1: str) -> None: ...
@extern
def host_give_traceback(error: Raised) -> None: ...
@extern
def host_give_tuple(length: Word) -> None: ...
@extern
def host_give_list() -> None: ...
@extern
def host_give_dict() -> None: ...
@extern
def host_box() -> None: ...
@extern
def host_append() -> None: ...
@extern
def host_insert() -> None: ...
@extern
def host_raise() -> None: ...
@extern
def host_remember(value: object) -> None: ...
@extern
def host_recall(value: object) -> bool: ...


def wait() -> int:
    """The number of the next entry to call."""
    return word_to_int(host_wait())


def answer(call: Any, give_fields: Any, sharer: Any, places: Const) -> None:
    """Give the result of a call. Giving nothing makes CPython run it, and so raise its exception itself."""
    try:
        host_allow_interrupts(True)
        result = call()
        host_allow_interrupts(False)
    except BaseException as error:
        host_allow_interrupts(False)
        if host_has_effects():
            _give_raised(error, give_fields, sharer, places)
        return
    if sharer is None:
        give(result)
    else:
        sharer.give_with_state(lambda giver: giver(result))


def _give_raised(error: Any, give_fields: Any, sharer: Any, places: Const) -> None:
    if give_fields is None:
        # It can only stand for one of CPython's.
        host_give_traceback(error)
    elif sharer is None:
        give_exception(error, give_fields, Describer(places, "", [], [], False))
    else:
        sharer.give_with_state(lambda giver: give_exception(error, give_fields, giver))
    host_raise()


@inline
def private(value: Any, changeable: Const, constant: Const) -> Any:
    """The target of an attribute store. If CPython has a copy of it, it must be part of the shared state."""
    is_definition = isinstance(value, (type, AnyFunction)) and not is_among(value, changeable)
    if is_definition or isinstance(value, (module, Enum)) or is_among(type_of(value), constant):
        unsupported("a change to an object that CPython shares")
    return value


class Stream:
    """CPython's `sys.stdout` or `sys.stderr`. `is_watched` says whether a handler could see a write fail."""

    def __init__(self, is_error: bool, is_watched: Const) -> None:
        self._is_error = is_error
        self._is_watched = is_watched

    def write(self, text: Any, /) -> int:
        if not isinstance(text, str):
            # CPython words this by the kind of stream.
            unsupported("writing something that may not be a str")
        self._check(host_write(text, self._is_error))
        return len(text)

    def flush(self) -> None:
        self._check(host_flush(self._is_error))

    def _check(self, failure: Word) -> None:
        if self._is_watched and failure != 0:
            if failure == _OS_ERROR:
                raise OSError(take_int(), take_str())
            if failure == _ENCODING_ERROR:
                raise UnicodeEncodeError(take_str(), take_str(), take_int(), take_int(), take_str())
            raise ValueError(take_str())


def host_print(*values: Any, sep: Any = None, end: Any = None, file: Any = None, flush: Any = False) -> None:
    print(*values, sep=sep, end=end, file=Stream(False, False) if file is None else file, flush=flush)


def watched_print(
    *values: Any, sep: Any = None, end: Any = None, file: Any = None, flush: Any = False
) -> None:
    print(*values, sep=sep, end=end, file=Stream(False, True) if file is None else file, flush=flush)


# Arguments. Each of these raises if the next one is of another type.


def next_is(kind: int) -> bool:
    return host_next_is(word(kind))


def take_none() -> None:
    host_take_word(NONE)


def take_bool() -> bool:
    return host_take_word(BOOL) != 0


def take_int() -> int:
    return host_take_int()


def take_float() -> float:
    return host_take_float()


def take_str() -> str:
    return host_take_text(STR)


def take_bytes() -> bytes:
    return from_latin1(host_take_text(BYTES))


def take_tuple() -> int:
    """Its length. The items come next."""
    return word_to_int(host_take_word(TUPLE))


def take_tuple_of(length: int) -> None:
    if take_tuple() != length:
        raise TypeError


def take_argv() -> None:
    sys.argv[:] = [take_str() for _ in range(take_tuple())]


# Results. A list or dict here was made by this call, so nobody can tell it from a copy.


def give(value: Any) -> None:
    if value is None:
        host_give_none()
    elif is_exactly(value, bool):
        host_give_bool(value)
    elif is_exactly(value, int):
        host_give_int(value)
    elif is_exactly(value, float):
        host_give_float(value)
    elif is_exactly(value, str):
        host_give_str(value)
    elif is_exactly(value, bytes):
        host_give_bytes(value.decode("latin-1"))
    elif is_fixed(value):
        give_each(value)
        host_give_tuple(word(len(value)))
    elif is_exactly(value, tuple):
        give_tuple(value)
    elif is_exactly(value, list):
        give_list(value)
    elif is_exactly(value, dict):
        give_dict(value)
    else:
        unsupported("handing CPython anything but numbers, str, bytes, None, tuples, lists and dicts")


def give_each(values: Any) -> None:
    if len(values) > 0:
        give(values[0])
        give_each(values[1:])


def give_tuple(items: Any) -> None:
    if not host_recall(items):
        for item in items:
            give(item)
        host_give_tuple(word(len(items)))
        host_remember(items)


def give_list(items: Any) -> None:
    if not host_recall(items):
        host_give_list()
        host_remember(items)
        for item in items:
            give(item)
            host_append()


def give_dict(items: Any) -> None:
    if not host_recall(items):
        host_give_dict()
        host_remember(items)
        for key, item in items.items():
            give(key)
            give(item)
            host_insert()


def give_exception(raised: Any, give_fields: Any, giver: Any) -> None:
    """Describe an exception and all that is chained to it, for `Exceptions.remake` in the loader."""
    chain = [raised]
    whole = giver.open()
    for error in chain:
        record = giver.open()
        give(type_of(error).__module__)
        give(type_of(error).__name__)
        giver(error.args)
        fields = giver.open()
        giver.close(fields, give_fields(error, giver) + _give_missing(error))
        host_give_traceback(error)
        give(position_in(chain, error.__cause__))
        give(position_in(chain, error.__context__))
        give(error.__suppress_context__)
        giver.close(record, 8)
    giver.close(whole, len(chain))


def _give_missing(error: Any) -> int:
    name = error._missing if isinstance(error, AttributeError) else None
    if name is None:
        return 0
    give("name")
    give(name)
    return 2


def position_in(chain: Any, error: Any) -> int | None:
    if error is None:
        return None
    for position, other in enumerate(chain):
        if other is error:
            return position
    chain.append(error)
    return len(chain) - 1
