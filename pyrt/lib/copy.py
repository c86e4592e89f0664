"""Shallow and deep copies.

A copy has the very type of its original. A library container takes part through
`__refill__(self, original, convert)`, which fills a clone, whose arrays are empty, with converted items.
"""

from typing import Any, NoReturn

from _counter import Counter
from _default_dict import defaultdict
from _deque import deque
from _dict_views import View
from _functions import AnyFunction, AnyMethod
from _intrinsics import (
    TYPE_ERROR,
    Handle,
    Word,
    array_get,
    array_init,
    array_length,
    array_reserve,
    array_set_length,
    call_special,
    clone,
    copy_attributes,
    extern,
    fail,
    fresh,
    has_method,
    has_private_state,
    holds_frames,
    inherits_method,
    inline,
    is_exactly,
    is_fixed,
    keeps_locals,
    object_at,
    plain,
    tuple_concat,
    type_name,
    type_of,
    unsupported,
    visit_parts,
    word,
    wrap,
)
from _object import module
from _ordered_dict import OrderedDict
from _sequences import out_of_memory, push
from _versions import HAS_COPY_REPLACE

__all__ = ["Error", "copy", "deepcopy", "replace"]


@extern
def copies_new() -> Handle:
    """A table from originals to their copies, which keeps both alive and takes no notice of their types."""


@extern
def copies_find(copies: Handle, original: object) -> Word:
    """The address of the copy, or zero."""


@extern(raises=True)
def copies_add(copies: Handle, original: object, duplicate: object) -> None: ...


@extern
def copies_finish(copies: Handle, original: object) -> None: ...


class Error(Exception):
    pass


@fresh
def _unless_atomic(value: Any, duplicate: Any) -> Any:
    """The value if it is its own copy, else `duplicate(value)`."""
    if is_exactly(value, int) or is_exactly(value, str) or is_exactly(value, float):
        return value
    if value is None or value is NotImplemented or value is ... or is_exactly(value, bool):
        return value
    if has_method(value, "__refill__") or isinstance(value, tuple):
        return duplicate(value)
    if isinstance(value, (type, AnyFunction, range, property)):
        return value
    return value if is_exactly(value, bytes) or is_exactly(value, complex) else duplicate(value)


def _fail_unpicklable(value: Any) -> NoReturn:
    fail(TYPE_ERROR, f"cannot pickle '{type_name(value)}' object")


def _require_clonable(value: Any) -> None:
    """Refuse what CPython would copy by some other way than field by field."""
    if inherits_method(value, "__new__", int) or inherits_method(value, "__new__", float):
        return
    if inherits_method(value, "__new__", str):
        return
    if is_exactly(value, module):
        _fail_unpicklable(value)
    if has_method(value, "__step__") or isinstance(value, View):
        if has_method(value, "throw") or isinstance(value, View):
            _fail_unpicklable(value)
        unsupported("copying an iterator")
    if (
        has_method(value, "__setstate__")
        or has_method(value, "__getnewargs__")
        or has_method(value, "__getstate__")
        or has_method(value, "__reduce__")
        or has_method(value, "__reduce_ex__")
    ):
        unsupported("copying an object that has its own pickling methods")
    if not inherits_method(value, "__new__", object) and not isinstance(value, frozenset):
        unsupported("copying an object that has its own `__new__`")
    if _has_own_constructor(value):
        unsupported("copying a container that has its own `__init__`")
    if has_private_state(value) and not has_method(value, "__refill__"):
        unsupported("copying this kind of library object")


def _has_own_constructor(value: Any) -> bool:
    """CPython copies the subclasses of these by calling them."""
    if isinstance(value, set):
        return not inherits_method(value, "__init__", set)
    if isinstance(value, frozenset):
        return not inherits_method(value, "__init__", object)
    if isinstance(value, OrderedDict):
        return not inherits_method(value, "__init__", OrderedDict)
    if isinstance(value, defaultdict):
        return not inherits_method(value, "__init__", defaultdict)
    if isinstance(value, Counter):
        return not inherits_method(value, "__init__", Counter)
    if isinstance(value, deque):
        return not inherits_method(value, "__init__", deque)
    return False


@inline
def _unchanged(value: Any) -> Any:
    return value


@fresh
def copy(x: Any) -> Any:
    return _unless_atomic(x, _copy_shallowly)


@fresh
def _copy_shallowly(x: Any) -> Any:
    if is_exactly(x, tuple) or isinstance(x, (AnyMethod, slice)):
        return x
    if is_exactly(x, list) or is_exactly(x, dict) or is_exactly(x, set) or is_exactly(x, frozenset):
        return x.copy()
    if has_method(x, "__copy__"):
        return call_special(x, "__copy__")
    if is_exactly(x, bytearray):
        return x.copy()
    if is_exactly(x, Counter):
        return Counter(dict(x))
    if isinstance(x, tuple):
        return clone(x, None)
    _require_clonable(x)
    result = clone(x, None)
    if has_method(x, "__refill__"):
        result.__refill__(x, _unchanged)
    return result


@fresh
def deepcopy(x: Any, memo: Any = None) -> Any:
    if memo is not None and not isinstance(memo, dict):
        unsupported("a memo that is not a dict")
    # The table dies when CPython's variable of this name does.
    memo = _Copier(x, {}, copies_new()) if memo is None else _Copier(x, memo, _copies_of(memo))
    _parts = memo._held_parts(x) if holds_frames() else None
    return memo(x)


def _copies_of(memo: Any) -> Handle:
    """The table that goes with a memo that the program has seen."""
    if array_length(memo, "copies") == 0:
        _attach(memo, copies_new())
    return array_get(memo, "copies", word(0))


def _attach(memo: Any, copies: Handle) -> None:
    if not array_reserve(memo, "copies", word(1)):
        out_of_memory()
    array_init(memo, "copies", word(0), copies)
    array_set_length(memo, "copies", word(1))


class _Copier:
    """One deep copy. The memo holds only what `__deepcopy__` methods give, so that other types do not meet."""

    def __init__(self, argument: Any, memo: Any, copies: Handle) -> None:
        # It shows what `_release_inexactly` could meet. Fields are released by name, so this one goes before the table.
        self._argument = argument if holds_frames() else None
        self._copies = copies
        self._memo = memo

    def _release_inexactly(self) -> None:
        """Objects may die in another order than CPython's, so the compiler refuses this beside a `__del__`."""

    def _held_parts(self, value: Any) -> Any:
        """Stands for the result of `__reduce_ex__`, which CPython holds longer than its memo."""
        if is_exactly(value, list) or is_exactly(value, dict) or is_exactly(value, tuple):
            return None
        if is_exactly(value, OrderedDict):
            visit_parts(value, lambda _name, _part: self._release_inexactly())
            return value._last_item(), value
        if has_method(value, "__refill__") or has_method(value, "__slots__") or isinstance(value, tuple):
            self._release_inexactly()
        return value

    def __call__(self, value: Any) -> Any:
        return _unless_atomic(value, self._copy)

    def _copy(self, value: Any) -> Any:
        if is_fixed(value):
            return self._copy_fixed(value)
        if is_exactly(value, tuple):
            return self._copy_tuple(value)
        if isinstance(value, tuple) and not has_method(value, "__deepcopy__"):
            result = wrap(type_of(value), self(plain(value)))
            copy_attributes(result, clone(value, lambda _: self))
            return result
        if self._memo and id(value) in self._memo:
            return self._memo[id(value)]
        if has_method(value, "__deepcopy__"):
            return self._ask(value)
        if is_exactly(value, module):
            _fail_unpicklable(value)
        known = copies_find(self._copies, value)
        return object_at(known, value) if known != 0 else self._copy_object(value)

    def _copy_fixed(self, items: Any) -> Any:
        return () if len(items) == 0 else tuple_concat((self(items[0]),), self._copy_fixed(items[1:]))

    def _copy_tuple(self, items: Any) -> Any:
        result = clone(items, None)
        result._hash = word(0)
        for item in items:
            push(result, self(item))
        return result

    def _ask(self, value: Any) -> Any:
        self._release_inexactly()
        if array_length(self._memo, "copies") == 0:
            _attach(self._memo, self._copies)
        result = value.__deepcopy__(self._memo)
        if result is not value:
            self._memo[id(value)] = result
            copies_add(self._copies, value, value)
        return result

    def _copy_object(self, value: Any) -> Any:
        if is_exactly(value, list) or is_exactly(value, dict):
            result = clone(value, None)
            copies_add(self._copies, value, result)
        elif is_exactly(value, bytearray):
            result = clone(value, None)
            result.extend(value)
            copies_add(self._copies, value, result)
        elif isinstance(value, AnyMethod):
            unsupported("a deep copy of a bound method")
        else:
            if has_method(value, "__step__") or isinstance(value, View):
                self._release_inexactly()
            _require_clonable(value)

            def register(duplicate: Any) -> Any:
                copies_add(self._copies, value, duplicate)
                return self

            result = clone(value, register)
        if has_method(value, "__refill__"):
            result.__refill__(value, self)
        if keeps_locals():
            copies_finish(self._copies, value)
        return result


if HAS_COPY_REPLACE:

    def replace(obj: Any, /, **changes: Any) -> Any:
        if not has_method(obj, "__replace__"):
            fail(TYPE_ERROR, f"replace() does not support {type_of(obj).__name__} objects")
        return obj.__replace__(**changes)
