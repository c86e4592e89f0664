"""`operator`'s callable classes."""

from typing import Any

from _calls import arguments_text, keywords_dict
from _intrinsics import (
    TYPE_ERROR,
    Const,
    attribute_path,
    fail,
    follow_path,
    inline,
    is_fixed,
    keeps_locals,
    tuple_concat,
)
from _object import has_keywords
from _versions import METHOD_CALLER_FLATTENS_ARGUMENTS


class itemgetter:
    __module__ = "operator"
    __message_name__ = "operator.itemgetter"

    @inline
    def __init__(self, *keys: Const) -> None:
        if len(keys) == 0:
            fail(TYPE_ERROR, "itemgetter expected 1 argument, got 0")
        self._keys = keys

    @inline
    def __call__(self, value: Any, /) -> Any:
        keys = self._keys
        return value[keys[0]] if len(keys) == 1 else _items(value, keys)

    def __repr__(self) -> str:
        return f"operator.itemgetter({arguments_text(*self._keys)})"


@inline
def _items(value: Any, keys: Const) -> Any:
    if not is_fixed(keys):
        return tuple([value[key] for key in keys])
    return () if len(keys) == 0 else tuple_concat((value[keys[0]],), _items(value, keys[1:]))


class attrgetter:
    __module__ = "operator"
    __message_name__ = "operator.attrgetter"

    @inline
    def __init__(self, *paths: Const) -> None:
        if len(paths) == 0:
            fail(TYPE_ERROR, "attrgetter expected 1 argument, got 0")
        self._texts = paths
        self._paths = _paths(paths)

    @inline
    def __call__(self, value: Any, /) -> Any:
        paths = self._paths
        return follow_path(value, paths[0]) if len(paths) == 1 else _attributes(value, paths)

    def __repr__(self) -> str:
        return f"operator.attrgetter({arguments_text(*self._texts)})"


@inline
def _paths(texts: Const) -> Any:
    if len(texts) == 0:
        return ()
    if not isinstance(texts[0], str):
        fail(TYPE_ERROR, "attribute name must be a string")
    return tuple_concat((attribute_path(texts[0]),), _paths(texts[1:]))


@inline
def _attributes(value: Any, paths: Any) -> Any:
    if not is_fixed(paths):
        return tuple([follow_path(value, path) for path in paths])
    if len(paths) == 0:
        return ()
    return tuple_concat((follow_path(value, paths[0]),), _attributes(value, paths[1:]))


class methodcaller:
    __module__ = "operator"
    __message_name__ = "operator.methodcaller"
    __release_order__ = "_args _keywords _flattened"

    @inline
    def __init__(self, name: Const, /, *args: Any, **keywords: Any) -> None:
        if not isinstance(name, str):
            fail(TYPE_ERROR, "method name must be a string")
        self._name = name
        self._path = attribute_path(name)
        self._args = args
        self._keywords = keywords
        if METHOD_CALLER_FLATTENS_ARGUMENTS and keeps_locals() and has_keywords(keywords):
            # They then die in the order of this tuple.
            flattened = (*args, *keywords_dict(keywords).values())
            self._flattened = flattened if len(flattened) < 8 else None

    @inline
    def __call__(self, value: Any, /) -> Any:
        return follow_path(value, self._path)(*self._args, **self._keywords)

    def __repr__(self) -> str:
        return f"operator.methodcaller({arguments_text(self._name, *self._args, **self._keywords)})"
