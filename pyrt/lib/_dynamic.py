"""`dynamic`: a reference to one of CPython's objects, in a mixed executable. `docs/mixed.md` explains it.

Inference sends every public attribute, operator and class test of a `dynamic` to the functions here.
"""

import sys
from typing import Any

from _class_tests import is_subclass
from _crossing import (
    ALL_LEVELS,
    COMPOSITE,
    FLOAT,
    FRAMED,
    FUNCTION,
    INT,
    METHOD,
    OBJECT,
    STEP,
    STR,
    TUPLE,
    ask,
    copied,
    dynamic_address,
    dynamic_base,
    dynamic_collect,
    dynamic_drop,
    dynamic_has_plain,
    dynamic_kind,
    dynamic_perform,
    dynamic_plain_hash,
    dynamic_pop_float,
    dynamic_pop_handle,
    dynamic_pop_int,
    dynamic_push_handle,
    give,
    give_each,
    give_keywords,
    perform,
    read_attribute,
    run,
    run_method,
    take,
    take_as,
    take_bytes,
    take_list,
    take_text,
    take_truth,
    tell,
)
from _descriptors import BoundCallable
from _dynamic_modules import decimal_number
from _intrinsics import (
    DONE,
    Const,
    Handle,
    Word,
    fresh,
    inline,
    is_dynamic,
    is_exactly,
    is_fixed,
    is_library_class,
    is_listed,
    library_path,
    type_of,
    unsupported,
    word,
    wrap,
)

COMPARISONS = "_operator.eq _operator.ne _operator.lt _operator.le _operator.gt _operator.ge"
IN_PLACE = "_operator.iadd _operator.imul _operator.ior"
# Methods of these names only read their arguments, in every admitted module.
READERS = "dot execute executemany reshape"
ARGUMENT_READERS = (
    "ArgumentParser parse_args parse_intermixed_args parse_known_args parse_known_intermixed_args"
)


class dynamic:
    """A subclass is a kind of object whose methods' results are known."""

    def __del__(self) -> None:
        """Its being here keeps the object alive as long as in CPython. Inference ignores it where it can."""

    @inline
    def _give(self) -> None:
        dynamic_push_handle(self._handle)

    @inline
    def _knows(self, name: Const) -> bool:
        """Whether it is sure to have this method, and `_call` knows something about it. Static."""
        return False

    @fresh
    def _call(self, name: Const, args: Any, kwargs: Any) -> Any:
        if is_listed(name, ARGUMENT_READERS):
            tell("set_arguments", copied(sys.argv, 1))
            run_method(self, name, args, kwargs, 1, FRAMED)
        else:
            run_method(self, name, args, kwargs, ALL_LEVELS if is_listed(name, READERS) else 0, FRAMED)
        return take()

    @fresh
    @inline
    def _attribute(self, name: Const) -> Any:
        read_attribute(self, name)
        if self._knows(name) or is_listed(name, ARGUMENT_READERS):
            member = take_as(known_member)
            member._owner = self
            member._name = name
            return member
        return take()

    @fresh
    @inline
    def _method(self, name: Const) -> Any:
        """An attribute that is only called."""
        if self._has_shortcut(name):
            return Shortcut(self, name)
        target, operation = self._handle, word(METHOD)
        if not dynamic_has_plain(target, name):
            read_attribute(self, name)
            target, operation = dynamic_pop_handle(), word(OBJECT)
        return PendingCall(target, name, operation)

    @fresh
    @inline
    def _unsteady_method(self, name: Const) -> Any:
        """The same, in a program that may assign to it."""
        return Shortcut(self, name) if self._has_shortcut(name) else self._attribute(name)

    @inline
    def _has_shortcut(self, name: Const) -> bool:
        return self._knows(name) or is_listed(name, READERS) or is_listed(name, ARGUMENT_READERS)

    def _set_attribute(self, name: str, value: Any) -> None:
        tell("builtins.setattr", self, name, value)

    def _delete_attribute(self, name: str) -> None:
        tell("builtins.delattr", self, name)

    @fresh
    @inline
    def _special(self, name: Const, args: Any) -> Any:
        return call_without_keywords(self, name, *args)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self._give()
        return finish_call("", OBJECT, args, kwargs)

    @fresh
    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        if is_exactly(self, dynamic) or is_exactly(self, known_member):
            if instance is not None and ask("is_exactly", self, "builtins.function"):
                return BoundCallable(self, instance)
        return self

    def __bool__(self) -> bool:
        run("_operator.truth", self)
        return take_truth()

    def __len__(self) -> int:
        return run_for_int("builtins.len", self)

    def __index__(self) -> int:
        return run_for_int("_operator.index", self)

    def __int__(self) -> int:
        return run_for_int("builtins.int", self)

    def __float__(self) -> float:
        self._give()
        perform("builtins.float", 1, FRAMED)
        return dynamic_pop_float()

    def __repr__(self) -> str:
        run("builtins.repr", self)
        return take_text()

    def __str__(self) -> str:
        run("builtins.str", self)
        return take_text()

    def __format__(self, spec: Any, /) -> str:
        run("builtins.format", self, spec)
        return take_text()

    def __hash__(self) -> int:
        base = dynamic_base(self._handle)
        if base != STR and base != COMPOSITE:
            return run_for_int("builtins.hash", self)
        # It must find an equal key of the program's, whose strings hash differently from CPython's.
        run("texts_in", self)
        hashes = [hash(text) for text in take_list(take_text)]
        run("native_hash", self, copied(hashes, 1), hash(None))
        return dynamic_pop_int()

    def __hash_word__(self) -> Word:
        plain = dynamic_plain_hash(self._handle)
        return word(dynamic.__hash__(self)) if plain == -1 else plain

    def __iter__(self) -> Any:
        run("builtins.iter", self)
        return take_as(dynamic)

    def __next__(self) -> Any:
        run("builtins.next", self)
        return take()

    def __step__(self) -> Any:
        self._give()
        return take() if perform("builtins.next", 1, STEP) else DONE

    def __contains__(self, item: Any, /) -> bool:
        run("_operator.contains", self, copied(item, ALL_LEVELS))
        return take_truth()

    def __getitem__(self, index: Any, /) -> Any:
        self._give()
        give_index(index)
        perform("_operator.getitem", 2, FUNCTION)
        return take()

    def __setitem__(self, index: Any, value: Any, /) -> None:
        self._give()
        give_index(index)
        # A slice is given the items, and not their container.
        give(value, 1 if is_exactly(index, slice) and is_exactly(value, list) else 0)
        perform("_operator.setitem", 3, FRAMED)
        dynamic_drop()

    def __delitem__(self, index: Any, /) -> None:
        self._give()
        give_index(index)
        perform("_operator.delitem", 2, FUNCTION)
        dynamic_drop()

    def __neg__(self) -> Any:
        return self._unary("_operator.neg")

    def __pos__(self) -> Any:
        return self._unary("_operator.pos")

    def __invert__(self) -> Any:
        return self._unary("_operator.invert")

    def __abs__(self) -> Any:
        return self._unary("builtins.abs")

    def _unary(self, function: str) -> Any:
        self._give()
        perform(function, 1, FRAMED)
        return take_as(decimal_number) if is_exactly(self, decimal_number) else take()

    def __exit__(self, cls: Any, error: Any, trace: Any, /) -> bool:
        if error is None:
            self._special("__exit__", (None, None, None))
            return False
        if is_dynamic(error):
            return bool(self._special("__exit__", (class_of(error), error, None)))
        run("exit_with_stand_in", self, library_path(type_of(error)))
        return bool(take())


# What a `dynamic` becomes once the library has asked whether it is an int, a float or a str.
class dynamic_int(dynamic, int): ...


class dynamic_float(dynamic, float): ...


class dynamic_str(dynamic, str): ...


class dynamic_class(dynamic):
    @fresh
    @inline
    def _attribute(self, name: Const) -> Any:
        read_attribute(self, name)
        return take_text() if is_listed(name, "__module__ __name__ __qualname__") else take()


class known_member(dynamic):
    """A function or a method that its owner `_knows`."""

    @fresh
    @inline
    def __call__(self, /, *args: Const, **kwargs: Any) -> Any:
        return self._owner._call(self._name, args, kwargs)


class Shortcut:
    """A method that is looked up and called in one crossing. The program never sees it."""

    @inline
    def __init__(self, owner: Any, name: Const) -> None:
        self._owner = owner
        self._name = name

    @fresh
    @inline
    def __call__(self, /, *args: Const, **kwargs: Any) -> Any:
        return self._owner._call(self._name, args, kwargs)


class PendingCall:
    """A method whose arguments are being worked out: its owner, or itself if looking for it again would show."""

    @inline
    def __init__(self, target: Handle, name: str, operation: Word) -> None:
        self._target = target
        self._name = name
        self._operation = operation

    @inline
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        dynamic_push_handle(self._target)
        return finish_call(self._name, self._operation, args, kwargs)


@inline
def finish_call(name: str, operation: Word, args: Any, kwargs: Any) -> Any:
    count = give_each(args, 0) + 1
    perform(name, count, operation | FRAMED | give_keywords(kwargs, 0))
    return take()


@fresh
@inline
def call_without_keywords(owner: Any, name: Const, /, *args: Any, **kwargs: Any) -> Any:
    return owner._call(name, args, kwargs)


def run_for_int(function: str, /, *args: Any) -> int:
    perform(function, give_each(args, 0), FRAMED)
    return dynamic_pop_int()


def give_index(index: Any) -> None:
    """Only here does a slice cross, so CPython never has one to give back."""
    if is_exactly(index, slice):
        run("builtins.slice", index.start, index.stop, index.step)
    elif is_fixed(index):
        _give_indices(index)
        dynamic_collect(TUPLE, word(len(index)))
    else:
        give(index, ALL_LEVELS)


def _give_indices(indices: Any) -> None:
    if len(indices) > 0:
        give_index(indices[0])
        _give_indices(indices[1:])


def operate(function: Const, left: Any, right: Any) -> Any:
    """An operator keeps neither operand, but its result may share their items."""
    is_comparison = is_listed(function, COMPARISONS)
    if is_listed(function, IN_PLACE):
        give(left, 0)
    else:
        _give_operand(left, is_comparison)
    _give_operand(right, is_comparison)
    if _is_decimal_operand(left) and _is_decimal_operand(right):
        perform(function, 2, FUNCTION)
        return take_truth() if is_comparison else take_as(decimal_number)
    perform(function, 2, FRAMED)
    return take()


@inline
def _give_operand(value: Any, is_compared: bool) -> None:
    if is_compared:
        give(value, ALL_LEVELS)
    elif is_exactly(value, tuple):
        give(value, 0)
    else:
        give(value, 1)


@inline
def _is_decimal_operand(value: Any) -> bool:
    return is_exactly(value, decimal_number) or is_exactly(value, int)


def delegate(function: str, /, *args: Any) -> Any:
    """Has CPython's own builtin do the whole job."""
    perform(function, give_each(args, 0), FRAMED)
    return take()


def path_of(value: Any) -> str | bytes:
    run("os.fspath", value)
    return take_text() if dynamic_kind() == STR or ask("is_instance", value, "builtins.str") else take_bytes()


def refined(value: Any, cls: Any) -> Any:
    base = dynamic_base(value._handle)
    if cls is int:
        return (
            _with_plain(dynamic_int, value, run_for_int("_operator.index", value)) if base == INT else value
        )
    if base != (word(FLOAT) if cls is float else word(STR)):
        return value
    value._give()
    if cls is float:
        return _with_plain(dynamic_float, value, dynamic_pop_float())
    return _with_plain(dynamic_str, value, take_text())


@inline
def _with_plain(cls: Any, value: Any, plain_value: Any) -> Any:
    view = wrap(cls, plain_value)
    view._handle = value._handle
    return view


def address_of(value: Any) -> Word:
    return dynamic_address(value._handle)


def is_same(value: Any, other: Any) -> bool:
    """`other` is one of the library's classes, or `...`."""
    run("_operator.is_", value, other)
    return take_truth()


def class_of(value: Any) -> Any:
    run("builtins.type", value)
    return take_as(dynamic_class)


def name_of_class(value: Any) -> str:
    dynamic_push_handle(value._handle)
    dynamic_perform("type_name", 1, FUNCTION)
    return take_text()


def is_foreign_instance(value: Any, classes: Any) -> bool:
    if is_dynamic(value):
        run("builtins.isinstance", value, classes)
        return take_truth()
    return is_foreign_subclass(type_of(value), classes)


def is_foreign_subclass(cls: Any, classes: Any) -> bool:
    """A class of the program's derives from one of CPython's only through the library's."""
    if is_exactly(classes, tuple):
        return is_subclass(cls, classes)
    if not is_dynamic(classes) and not is_library_class(classes) and isinstance(classes, type):
        return False
    if is_dynamic(cls) or is_library_class(cls):
        give(cls, 0)
    elif isinstance(cls, type):
        run("find_class", library_path(cls))
    else:
        unsupported("`issubclass` of what is not a class")
    give(classes, 0)
    perform("builtins.issubclass", 2, FUNCTION)
    return take_truth()
