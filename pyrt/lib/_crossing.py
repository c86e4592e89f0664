"""Moves values to and from CPython in a mixed executable. The externs are in `pyrt/shim/src/dynamic`.

Arguments are *given* to a stack, a call is *performed*, and its result is *taken* from the stack. A mutable
object is given only as a copy, and only as many `levels` deep as the caller knows that nobody can tell.
"""

from typing import Any

from _byte_strings import data_of
from _bytes import from_latin1
from _dynamic import dynamic
from _dynamic_errors import raise_foreign, raise_through
from _intrinsics import (
    Const,
    Handle,
    Pending,
    Word,
    address,
    allocate,
    extern,
    fixed_view,
    fresh,
    holds_frames,
    inline,
    is_dynamic,
    is_exactly,
    is_fixed,
    is_keywords,
    is_library_class,
    is_reused,
    keyword_items,
    library_path,
    unsupported,
    word,
)
from _object import has_keywords
from _raising import catch
from _sequences import make_room, new_tuple, push

# The kinds of value.
NONE = 0
FALSE = 1
TRUE = 2
INT = 3
FLOAT = 4
STR = 5
OTHER = 6
COMPOSITE = 7

# The kinds of collection.
TUPLE = 0
LIST = 1
DICT = 2

# What a call does. Its name is `module.function` or that of a function in `mixed.py`, or a method's. The first argument
# is what `OBJECT` calls. The name of `STEP` is that of `next`, and those of the two tests are `module.class`.
FUNCTION = 0
METHOD = 1
OBJECT = 2
ATTRIBUTE = 3
STEP = 4
IS_INSTANCE = 5
IS_EXACTLY = 6
# How it is made. Keywords are values under a tuple of their names, or a dict. A framed call may warn, so it needs a
# frame that stands for the program's line.
NAMES = 8
KEYWORDS = 16
FRAMED = 32
CALLS_BACK = 64

# How a call or a callback ends.
RETURNED = 0
RAISED = 1
FINISHED = 2
CALLED_BACK = 3

ALL_LEVELS = -1
ONLY_LISTS = -2


@extern
def dynamic_push_none() -> None: ...
@extern
def dynamic_push_bool(value: bool) -> None: ...
@extern
def dynamic_push_int(value: int) -> None: ...
@extern
def dynamic_push_float(value: float) -> None: ...
@extern
def dynamic_push_str(value: str) -> None: ...
@extern
def dynamic_push_bytes(latin1: str) -> None: ...
@extern
def dynamic_push_bytearray(latin1: str) -> None: ...
@extern
def dynamic_push_handle(handle: Handle) -> None: ...
@extern
def dynamic_push_name(name: str) -> None: ...
@extern
def dynamic_begin_copy(address: Word, collection: Word) -> bool: ...
@extern
def dynamic_end_copy() -> bool: ...
@extern
def dynamic_collect(collection: Word, count: Word) -> None: ...
@extern
def dynamic_spread() -> Word: ...
@extern
def dynamic_kind() -> Word: ...
@extern
def dynamic_base(handle: Handle) -> Word: ...
@extern
def dynamic_address(handle: Handle) -> Word: ...
@extern
def dynamic_drop() -> None: ...
@extern
def dynamic_pop_int() -> int: ...
@extern
def dynamic_pop_float() -> float: ...
@extern
def dynamic_pop_str() -> str: ...
@extern
def dynamic_pop_bytes() -> str: ...
@extern
def dynamic_pop_handle() -> Handle: ...
@extern
def dynamic_perform(name: str, count: Word, manner: Word) -> Word: ...
@extern
def dynamic_attribute(handle: Handle, name: str) -> Word: ...
@extern
def dynamic_plain_hash(handle: Handle) -> Word: ...
@extern
def dynamic_has_plain(handle: Handle, name: str) -> bool: ...
@extern
def dynamic_has_special(handle: Handle, name: str) -> bool: ...
@extern
def dynamic_answer(outcome: Word) -> Word: ...
@extern
def dynamic_push_chain(handle: Handle) -> bool: ...
@extern
def dynamic_trace(handle: Handle) -> None: ...


class Copied:
    """An argument that may be copied this many levels deep."""

    @inline
    def __init__(self, value: Any, levels: Const) -> None:
        self._value = value
        self._levels = levels


class Named:
    """An argument that a function of `mixed.py` makes."""

    @inline
    def __init__(self, maker: str) -> None:
        self._maker = maker


@fresh
@inline
def copied(value: Any, levels: Const) -> Any:
    return Copied(value, levels)


@inline
def uncopied(value: Any) -> Any:
    return value._value if is_exactly(value, Copied) else value


def give(value: Any, levels: Const) -> None:
    if is_dynamic(value):
        value._give()
    elif value is None:
        dynamic_push_none()
    elif is_exactly(value, bool):
        dynamic_push_bool(value)
    elif is_exactly(value, int):
        dynamic_push_int(value)
    elif is_exactly(value, float):
        dynamic_push_float(value)
    elif is_exactly(value, str):
        dynamic_push_str(value)
    elif is_exactly(value, tuple):
        if holds_frames() and is_reused(value):
            unsupported("giving CPython a tuple that an iterator may fill again")
        dynamic_collect(TUPLE, give_each(fixed_view(value), levels))
    else:
        give_object(value, levels)


def give_object(value: Any, levels: Const) -> None:
    if is_exactly(value, Copied):
        give(value._value, levels if levels < 0 else value._levels)
    elif is_exactly(value, Named):
        perform(value._maker, word(0), FUNCTION)
    elif is_exactly(value, bytes):
        dynamic_push_bytes(data_of(value))
    elif is_exactly(value, range):
        run("builtins.range", value.start, value.stop, value.step)
    elif is_exactly(value, complex):
        run("builtins.complex", value.real, value.imag)
    elif value is Ellipsis:
        run("get_ellipsis")
    elif is_library_class(value):
        run("find_class", library_path(value))
    elif is_exactly(value, list) or is_exactly(value, dict) or is_exactly(value, bytearray):
        if levels == 0 or levels == ONLY_LISTS and not is_exactly(value, list):
            unsupported("handing CPython a mutable object that it may change or keep")
        if levels > 0 or is_exactly(value, bytearray):
            give_copy(value, levels - 1)
        elif dynamic_begin_copy(address(value), word(LIST) if is_exactly(value, list) else word(DICT)):
            try:
                give_copy(value, levels)
            finally:
                holds_itself = dynamic_end_copy()
            if holds_itself:
                perform("fill", word(2), FUNCTION)
    else:
        unsupported("handing CPython an instance, a function or an iterator of the program's")


def give_copy(value: Any, levels: Const) -> None:
    if is_exactly(value, list):
        dynamic_collect(LIST, give_each(value, levels))
    elif is_exactly(value, bytearray):
        dynamic_push_bytearray(data_of(value))
    else:
        for pair in value.items():
            give(pair, levels)
        dynamic_collect(LIST, word(len(value)))
        perform("builtins.dict", word(1), FUNCTION)


def give_each(values: Any, levels: Const) -> Word:
    """Gives how many there are."""
    if not is_fixed(values):
        for value in values:
            give(value, levels)
    elif len(values) > 0:
        give(values[0], levels)
        give_each(values[1:], levels)
    return word(len(values))


def give_keywords(keywords: Any, levels: Const) -> Word:
    """Gives what they add to the manner of the call."""
    if not has_keywords(keywords):
        return word(0)
    if is_keywords(keywords):
        _give_values(keyword_items(keywords), levels)
        _give_names(keyword_items(keywords))
        dynamic_collect(TUPLE, word(len(keywords)))
        return word(NAMES)
    for pair in keywords.items():
        give_each(pair, levels)
    dynamic_collect(DICT, word(len(keywords)) * 2)
    return word(KEYWORDS)


def _give_values(pairs: Any, levels: Const) -> None:
    if len(pairs) > 0:
        give(pairs[0][1], levels)
        _give_values(pairs[1:], levels)


def _give_names(pairs: Any) -> None:
    if len(pairs) > 0:
        dynamic_push_name(pairs[0][0])
        _give_names(pairs[1:])


@inline
def perform(name: str, count: Word, manner: Word) -> bool:
    """False if an iterator has finished, and so there is no result."""
    outcome = dynamic_perform(name, count, manner)
    if outcome == RAISED:
        raise_foreign()
    return outcome == RETURNED


@inline
def read_attribute(owner: Any, name: str) -> None:
    if dynamic_attribute(owner._handle, name) == RAISED:
        raise_foreign()


def perform_answering(name: str, count: Word, manner: Word, answer: Any) -> bool:
    """For a call that calls back, keeps nothing for later, and catches nothing. `answer()` takes the callback's
    arguments and gives its result, or is false to finish an iteration."""
    outcome = dynamic_perform(name, count, manner | CALLS_BACK)
    while outcome == CALLED_BACK:
        try:
            has_result = answer()
        except Pending:
            error = catch()
            dynamic_answer(RAISED)
            raise_through(error)
        outcome = dynamic_answer(word(RETURNED) if has_result else word(FINISHED))
    if outcome == RAISED:
        raise_foreign()
    return outcome == RETURNED


@inline
def run(function: str, /, *args: Any) -> None:
    perform(function, give_each(args, 0), FUNCTION)


@inline
def tell(function: str, /, *args: Any) -> None:
    run(function, *args)
    dynamic_drop()


@inline
def run_method(receiver: Any, name: str, args: Any, kwargs: Any, levels: Const, manner: Word) -> None:
    dynamic_push_handle(receiver._handle)
    count = give_each(args, levels) + 1
    perform(name, count, manner | METHOD | give_keywords(kwargs, levels))


@inline
def ask(question: Const, value: Any, text: str) -> bool:
    """One that raises nothing, and so can be asked while an exception is pending."""
    if question == "has_method":
        return dynamic_has_special(value._handle, text)
    dynamic_push_handle(value._handle)
    if question == "is_subclass":
        dynamic_push_str(text)
        dynamic_perform(question, 2, FUNCTION)
    else:
        dynamic_perform(text, 1, word(IS_INSTANCE) if question == "is_instance" else word(IS_EXACTLY))
    return take_truth()


def take() -> Any:
    """The bet. It leaves no exact `int`, `float`, `str`, `bool` or `None` as a `dynamic`."""
    kind = dynamic_kind()
    if kind == STR:
        return dynamic_pop_str()
    if kind == INT:
        return dynamic_pop_int()
    if kind == FLOAT:
        return dynamic_pop_float()
    if kind == OTHER:
        return take_as(dynamic)
    dynamic_drop()
    return None if kind == NONE else kind == TRUE


@fresh
@inline
def take_as(cls: Any) -> Any:
    value = allocate(cls)
    value._handle = dynamic_pop_handle()
    return value


def take_truth() -> bool:
    is_true = dynamic_kind() == TRUE
    dynamic_drop()
    return is_true


def drop_none() -> bool:
    """Whether the top value was `None`."""
    is_none = dynamic_kind() == NONE
    if is_none:
        dynamic_drop()
    return is_none


def take_text() -> str:
    return dynamic_pop_str()


def take_optional_text() -> str | None:
    return None if drop_none() else dynamic_pop_str()


def take_bytes() -> bytes:
    return from_latin1(dynamic_pop_bytes())


@fresh
def take_list(take_item: Any) -> Any:
    """From a tuple, or from a list that nothing else refers to."""
    items = []
    count = dynamic_spread()
    items._reserve(count)
    while count > 0:
        items.append(take_item())
        count -= 1
    return items


@fresh
def take_tuple(take_item: Any) -> Any:
    count = dynamic_spread()
    items = new_tuple(count)
    make_room(items, count)
    while count > 0:
        push(items, take_item())
        count -= 1
    return items


@fresh
def take_dict(take_key: Any, take_value: Any) -> Any:
    """From a dict that nothing else refers to."""
    entries = {}
    count = dynamic_spread()
    while count > 0:
        key = take_key()
        entries[key] = take_value()
        count -= 2
    return entries
