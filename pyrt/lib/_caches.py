"""`functools.cache` and `lru_cache`."""

from functools import update_wrapper
from typing import Any, NamedTuple

from _descriptors import BoundCallable
from _dict_order import counterpart, move_to_back
from _dict_table import drop_entry
from _intrinsics import (
    TYPE_ERROR,
    Const,
    Word,
    defines_key_methods,
    fail,
    fresh,
    inline,
    is_exactly,
    is_fixed,
    is_keywords,
    keyword_items,
    small_to_int,
    tuple_concat,
    type_of,
    word,
)
from _object import has_keywords
from _sequences import to_size

__module__ = "functools"


@fresh
def cache(user_function: Any, /) -> Any:
    return update_wrapper(_Unbounded(_callable(user_function), False), user_function)


@fresh
def lru_cache(maxsize: Any = 128, typed: Const = False) -> Any:
    def decorating_function(user_function: Any) -> Any:
        if maxsize is None:
            return update_wrapper(_Unbounded(_callable(user_function), typed), user_function)
        return update_wrapper(_Bounded(_callable(user_function), typed, maxsize), user_function)

    if maxsize is None or isinstance(maxsize, int):
        return decorating_function
    if not callable(maxsize) or not isinstance(typed, bool):
        fail(TYPE_ERROR, "Expected first argument to be an integer, a callable, or None")
    return update_wrapper(_Bounded(maxsize, typed, 128), maxsize)


@inline
def _callable(function: Any) -> Any:
    if not callable(function):
        fail(TYPE_ERROR, "the first argument must be callable")
    return function


class CacheInfo(NamedTuple):
    hits: int
    misses: int
    maxsize: int | None
    currsize: int


class _Cache:
    def __setup__(self) -> None:
        self._hits = word(0)
        self._misses = word(0)

    @inline
    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        return self if instance is None else BoundCallable(self, instance)

    def cache_info(self) -> CacheInfo:
        hits, misses = small_to_int(self._hits), small_to_int(self._misses)
        return CacheInfo(hits, misses, self._size(), len(self._table))  # type: ignore[call-arg]

    def cache_parameters(self) -> Any:
        return {"maxsize": self._size(), "typed": self._typed}

    def cache_clear(self) -> None:
        self._hits = word(0)
        self._misses = word(0)
        self._table.clear()

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


class _Unbounded(_Cache):
    __name__ = "_lru_cache_wrapper"
    __message_name__ = "functools._lru_cache_wrapper"

    def __init__(self, function: Any, typed: Const) -> None:
        self._function = function
        self._typed = typed
        self._table = {}

    def _size(self) -> None:
        return None

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        key = _key(args, keywords, self._typed)
        table = self._table
        code = table._code_of(key, None)
        position = table._find(key, code)
        if position >= 0:
            self._hits += 1
            return table._value_at(position)
        self._misses += 1
        result = self._function(*args, **keywords)
        table._store(code, key, result)
        return result


class _Bounded(_Cache):
    __name__ = "_lru_cache_wrapper"
    __message_name__ = "functools._lru_cache_wrapper"

    def __init__(self, function: Any, typed: Const, limit: int) -> None:
        self._function = function
        self._typed = typed
        self._limit = to_size(max(limit, 0))
        self._table = {}
        if defines_key_methods():
            # The dict to search, if the table is exact.
            self._index = {}
            self._index._has_inert_keys = self._table._has_inert_keys

    def cache_clear(self) -> None:
        if defines_key_methods():
            self._index.clear()
        _Cache.cache_clear(self)

    def _size(self) -> int:
        return small_to_int(self._limit)

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        if self._limit == 0:
            self._misses += 1
            return self._function(*args, **keywords)
        key = _key(args, keywords, self._typed)
        table = self._table
        code = table._code_of(key, None)
        position = self._find(key, code)
        if position >= 0:
            self._hits += 1
            result = table._value_at(position)
            move_to_back(table, position)
            return result
        self._misses += 1
        result = self._function(*args, **keywords)
        self._remember(code, key, result)
        return result

    @inline
    def _find(self, key: Any, code: Word) -> Word:
        if not self._table._is_exact():
            return self._table._find(key, code)
        position = self._index._find(key, code)
        return position if position < 0 else counterpart(self._index, position, self._table)

    def _remember(self, code: Word, key: Any, result: Any) -> None:
        table = self._table
        # The call may have stored this very key.
        if self._find(key, code) >= 0:
            return
        oldest = self._evict() if table._used >= self._limit else None
        if not table._is_exact():
            table._add(code, key, result)
        elif self._find(key, code) < 0:
            table._add(code, key, result)
            self._index._add(code, table._key_at(table._end() - 1), None)
        if oldest is not None:
            drop_entry(oldest)

    @inline
    def _evict(self) -> Any:
        table = self._table
        position = table._start()
        if table._is_exact():
            position = self._find(table._key_at(position), table._code_at(position))
            if position < 0:
                return None
            self._index._remove(counterpart(table, position, self._index))
        return table._remove(position)


class _KeywordMark:
    """Parts the positional arguments of a key from the named ones."""


@inline
def _key(args: Any, keywords: Any, typed: Const) -> Any:
    if has_keywords(keywords):
        named = _flattened(keyword_items(keywords) if is_keywords(keywords) else tuple(keywords.items()))
        key = args + (_KeywordMark,) + named
        return key + _types(args + named) if typed else key
    if typed:
        return args + _types(args)
    # As in CPython, a lone 1 is not the key of a lone 1.0.
    if len(args) == 1 and (is_exactly(args[0], int) or is_exactly(args[0], str)):
        return args[0]
    return args


@inline
def _types(values: Any) -> Any:
    if not is_fixed(values):
        return tuple([type_of(value) for value in values])
    return () if len(values) == 0 else tuple_concat((type_of(values[0]),), _types(values[1:]))


@inline
def _flattened(items: Any) -> Any:
    if not is_fixed(items):
        return tuple([part for item in items for part in item])
    return () if len(items) == 0 else tuple_concat(items[0], _flattened(items[1:]))
