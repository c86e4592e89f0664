"""The iteration protocol, and what is built on it: unpacking and `in`."""

from typing import Any, NoReturn

from _hashing import equal
from _intrinsics import (
    DONE,
    MISSING,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Pending,
    Word,
    array_get,
    array_length,
    call_special,
    cold,
    fail,
    has_method,
    inline,
    is_dynamic,
    is_exactly,
    is_fixed,
    propagate,
    small_to_int,
    tuple_concat,
    type_name,
    type_of,
    word,
)
from _iterators import callable_iterator, sequence_iterator
from _raising import discard_stop
from _text import concat
from _versions import CONTAINS_NAMES_CONTAINERS, ITER_NAMES_ITS_PARAMETERS, UNPACK_COUNTS_SURPLUS


@inline
def is_iterable(value: Any) -> bool:
    if has_method(value, "__iter__"):
        return True
    if has_method(value, "__getitem__") and not _opts_out_of_iteration(value):
        return True
    return False


@inline
def has_iteration_slot(value: Any) -> bool:
    """If so and it opts out, CPython's message is that of `iter`."""
    return is_iterable(value) or _opts_out_of_iteration(value)


def _opts_out_of_iteration(value: Any) -> bool:
    return declares(value, "__iter__")


@inline
def declares(value: Any, name: Const) -> bool:
    """For a special method that the value lacks: whether its class has set it to `None`."""
    cls = type_of(value)
    return hasattr(cls, name) and not has_method(cls, name)


@inline
def iterate(iterable: Any) -> Any:
    if is_dynamic(iterable):
        return call_special(iterable, "__iter__")
    if has_method(iterable, "__iter__"):
        iterator = call_special(iterable, "__iter__")
        if not has_method(iterator, "__next__"):
            fail(TYPE_ERROR, concat("iter() returned non-iterator of type '", type_name(iterator), "'"))
        return iterator
    if has_method(iterable, "__getitem__") and not _opts_out_of_iteration(iterable):
        return sequence_iterator(iterable)
    fail(TYPE_ERROR, concat("'", type_name(iterable), "' object is not iterable"))


@inline
def step(iterator: Any) -> Any:
    """The next item of any iterator, or `DONE`."""
    if has_method(iterator, "__step__"):
        return iterator.__step__()
    try:
        return call_special(iterator, "__next__")
    except Pending:
        if discard_stop():
            return DONE
        propagate()


@inline
def call_or_stop(function: Any, /, *args: Any) -> Any:
    """A call from within `__step__`, where `StopIteration` ends the iteration: the result, or `DONE`."""
    try:
        return function(*args)
    except Pending:
        if discard_stop():
            return DONE
        propagate()


@inline
def iter(source: Any, sentinel: Any = MISSING, /) -> Any:
    if sentinel is MISSING:
        return iterate(source)
    if not callable(source):
        if ITER_NAMES_ITS_PARAMETERS:
            fail(TYPE_ERROR, "iter(object, sentinel): object must be callable")
        fail(TYPE_ERROR, "iter(v, w): v must be callable")
    return callable_iterator(source, sentinel)


@inline
def next(iterator: Any, default: Any = MISSING, /) -> Any:
    if not has_method(iterator, "__next__"):
        fail(TYPE_ERROR, concat("'", type_name(iterator), "' object is not an iterator"))
    if default is MISSING:
        return call_special(iterator, "__next__")
    item = step(iterator)
    return default if item is DONE else item


def contains(container: Any, wanted: Any) -> bool:
    if declares(container, "__contains__"):
        fail(TYPE_ERROR, concat("'", type_name(container), "' object is not a container"))
    if not is_iterable(container):
        problem = "' is not a container or iterable" if CONTAINS_NAMES_CONTAINERS else "' is not iterable"
        fail(TYPE_ERROR, concat("argument of type '", type_name(container), problem))
    for item in container:
        if equal(item, wanted):
            return True
    return False


@inline
def unpack(source: Any, shape: Any) -> Any:
    expected = word(len(shape))
    if is_exactly(source, list) or (is_exactly(source, tuple) and not is_fixed(source)):
        length = array_length(source, "items")
        if length != expected:
            _fail_unpacking(expected, length, True)
        return _first_items(source, shape, word(0))
    if not has_iteration_slot(source):
        fail(TYPE_ERROR, concat("cannot unpack non-iterable ", type_name(source), " object"))
    iterator = iterate(source)
    items = _next_items(iterator, shape, expected)
    if step(iterator) is not DONE:
        if UNPACK_COUNTS_SURPLUS and (is_exactly(source, dict) or is_exactly(source, tuple)):
            _fail_unpacking(expected, word(len(source)), True)
        if UNPACK_COUNTS_SURPLUS and is_dynamic(source) and type_of(source) in (dict, list, tuple):
            _fail_unpacking(expected, word(len(source)), True)
        _fail_unpacking(expected, expected + 1, False)
    return items


@inline
def _first_items(source: Any, shape: Any, index: Word) -> Any:
    if len(shape) == 0:
        return ()
    return tuple_concat((array_get(source, "items", index),), _first_items(source, shape[1:], index + 1))


@inline
def _next_items(iterator: Any, shape: Any, expected: Word) -> Any:
    if len(shape) == 0:
        return ()
    item = step(iterator)
    if item is DONE:
        _fail_unpacking(expected, expected - word(len(shape)), True)
    return tuple_concat((item,), _next_items(iterator, shape[1:], expected))


@cold
def _fail_unpacking(expected: Word, got: Word, counted: bool) -> NoReturn:
    counts = concat(" values to unpack (expected ", repr(small_to_int(expected)))
    if got < expected or (UNPACK_COUNTS_SURPLUS and counted):
        counts = concat(counts, ", got ", repr(small_to_int(got)))
    fail(VALUE_ERROR, concat("not enough" if got < expected else "too many", counts, ")"))
