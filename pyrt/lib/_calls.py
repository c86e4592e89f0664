"""`*` and `**` in calls."""

from typing import Any, NoReturn

from _exceptions import OwnWording
from _intrinsics import (
    MISSING,
    TYPE_ERROR,
    Word,
    cold,
    fail,
    fresh,
    has_method,
    inherits_method,
    inline,
    is_fixed,
    is_keywords,
    join_keywords,
    keyword_items,
    small_to_int,
    type_name,
    widen,
)
from _suggestions import suggestion
from _syntax import require_iterable
from _text import concat
from _versions import KEYWORDS_GET_SUGGESTIONS


@fresh
def spread(values: Any) -> Any:
    require_iterable(values)
    return tuple(values)


@fresh
def keywords_dict(keywords: Any) -> Any:
    if not is_keywords(keywords):
        return keywords
    result = {}
    _store_each(result, keyword_items(keywords))
    return result


@inline
def _store_each(into: Any, items: Any) -> None:
    if len(items) > 0:
        into[widen(items[0][0])] = items[0][1]
        _store_each(into, items[1:])


@inline
def record_of(**keywords: Any) -> Any:
    return keywords


@inline
def gather_keywords(function: Any, earlier: Any, later: Any) -> Any:
    """Both, in a record or a new dict, which the arguments that are evaluated next cannot change."""
    if is_keywords(earlier) and is_keywords(later):
        _reject_shared(function, keyword_items(earlier), keyword_items(later))
        return join_keywords(earlier, later)
    keywords = {}
    misnamed = merge_keywords(keywords, earlier, function, None)
    misnamed = merge_keywords(keywords, later, function, misnamed)
    if misnamed is not None:
        keywords.update(misnamed)
    return keywords


@inline
def _reject_shared(function: Any, earlier: Any, later: Any) -> None:
    if len(later) > 0:
        if _has_name(earlier, later[0][0]):
            fail_repeated(function, later[0][0])
        _reject_shared(function, earlier, later[1:])


@inline
def _has_name(items: Any, name: str) -> bool:
    return len(items) > 0 and (items[0][0] == name or _has_name(items[1:], name))


def merge_keywords(into: Any, source: Any, function: Any, misnamed: Any) -> Any:
    """Keys that are not strings are an error only at the call. They are gathered in `misnamed`, which is returned."""
    if is_keywords(source):
        _merge_each(into, keyword_items(source), function)
    elif isinstance(source, dict) and inherits_method(source, "__iter__", dict):
        for name, value in dict.items(source):
            if isinstance(name, str):
                reject_repeated(into, name, function)
                into[name] = value
            else:
                misnamed = _with_new_key(misnamed, name, function)
    elif has_method(source, "keys"):
        for name in list(iter(source.keys())):
            if isinstance(name, str):
                reject_repeated(into, name, function)
                into[name] = source[name]
            else:
                misnamed = _with_new_key(misnamed, name, function)
                misnamed[name] = source[name]
    else:
        problem = " argument after ** must be a mapping, not "
        fail(TYPE_ERROR, concat(_full_name(function), problem, type_name(source)))
    return misnamed


@cold
def _with_new_key(misnamed: Any, key: Any, function: Any) -> Any:
    if misnamed is None:
        return {key: None}
    if key in misnamed:
        fail_repeated(function, str(key))
    misnamed[key] = None
    return misnamed


@inline
def reject_misnamed(misnamed: Any) -> None:
    if misnamed is not None:
        fail(TYPE_ERROR, "keywords must be strings")


def _merge_each(into: Any, items: Any, function: Any) -> None:
    if len(items) > 0:
        name = widen(items[0][0])
        reject_repeated(into, name, function)
        into[name] = items[0][1]
        _merge_each(into, items[1:], function)


def reject_repeated(keywords: Any, name: str, function: Any) -> None:
    if name in keywords:
        fail_repeated(function, name)


@cold
def fail_repeated(function: Any, name: str) -> NoReturn:
    fail(TYPE_ERROR, concat(_full_name(function), " got multiple values for keyword argument '", name, "'"))


@cold
def fail_spreading(function: Any, values: Any) -> NoReturn:
    problem = " argument after * must be an iterable, not "
    fail(TYPE_ERROR, concat(_full_name(function), problem, type_name(values)))


@inline
def override_keywords(defaults: Any, keywords: Any) -> Any:
    """Both sets of keywords, with the second winning."""
    if is_keywords(defaults) and is_keywords(keywords):
        return join_keywords(defaults, keywords)
    return {**keywords_dict(defaults), **keywords_dict(keywords)}


def take_keyword(keywords: Any, name: str) -> Any:
    return keywords.pop(name) if name in keywords else MISSING


@cold
def fail_call(function: Any, problem: str) -> NoReturn:
    """`function` is a name, which is in a tuple if it is the library's. CPython words those errors in other ways."""
    if isinstance(function, str):
        fail(TYPE_ERROR, concat(function, "() ", problem))
    raise TypeError(OwnWording(concat(function[0], "() ", problem)))


def reject_keywords(keywords: Any, function: Any, unnamed: str = "", named: str = "") -> None:
    """`unnamed` lists the positional-only parameters, and `named` the others."""
    for name in keywords:
        if name in named.split():
            _fail_duplicate(keywords, function, named)
        misused = [parameter for parameter in unnamed.split() if parameter in keywords] if unnamed else None
        if misused:
            problem = "got some positional-only arguments passed as keyword arguments: '"
            fail_call(function, concat(problem, ", ".join(misused), "'"))
        fail_unexpected(function, name, named)


@cold
def fail_unexpected(function: Any, name: str, parameters: str) -> NoReturn:
    hint = suggestion(name, parameters) if KEYWORDS_GET_SUGGESTIONS else ""
    fail_call(function, concat("got an unexpected keyword argument '", name, "'", hint))


@cold
def _full_name(function: Any) -> str:
    if not hasattr(function, "__qualname__"):
        return str(function)
    module, name = str(function.__module__), str(function.__qualname__)
    return concat(name, "()") if module in ("builtins", "None") else concat(module, ".", name, "()")


def reject_duplicate(keywords: Any, name: str, function: Any, named: str) -> None:
    if name in keywords:
        _fail_duplicate(keywords, function, named)


@cold
def _fail_duplicate(keywords: Any, function: Any, named: str) -> None:
    for name in keywords:
        if name in named.split():
            fail_call(function, concat("got multiple values for argument '", name, "'"))


def reject_missing(required: Any, function: Any) -> None:
    """Each item is a parameter's name, whether it is positional, and whether it is missing."""
    for _, is_positional, is_missing in required:
        if is_missing:
            _fail_missing(
                [row[0] for row in required if row[2] and row[1] == is_positional], is_positional, function
            )


@cold
def _fail_missing(names: list[str], is_positional: bool, function: Any) -> None:
    kind = " required positional argument" if is_positional else " required keyword-only argument"
    listed = concat(": '", names[0], "'")
    if len(names) > 1:
        joint = "' and '" if len(names) == 2 else "', and '"
        listed = concat("s: '", "', '".join(names[:-1]), joint, names[-1], "'")
    fail_call(function, concat("missing ", str(len(names)), kind, listed))


@cold
def fail_too_many(function: Any, before: str, given: Word, named: int, optional: Any) -> NoReturn:
    """`named` counts the keyword-only arguments that are certain. `optional` says of each other if it is there."""
    count = small_to_int(given)
    for is_given in optional:
        named += is_given
    if named == 0:
        fail_call(function, concat(before, str(count), " was given" if count == 1 else " were given"))
    positional = " positional argument (and " if count == 1 else " positional arguments (and "
    ending = " keyword-only argument) were given" if named == 1 else " keyword-only arguments) were given"
    fail_call(function, concat(before, str(count), positional, str(named), ending))


@cold
def arguments_text(*args: Any, **keywords: Any) -> str:
    """The arguments as a repr shows them."""
    parts = []
    _add_reprs(parts, args)
    _add_named_reprs(parts, keyword_items(keywords) if is_keywords(keywords) else keywords.items())
    return ", ".join(parts)


def _add_reprs(parts: list[str], values: Any) -> None:
    if not is_fixed(values):
        parts.extend([repr(value) for value in values])
    elif len(values) > 0:
        parts.append(repr(values[0]))
        _add_reprs(parts, values[1:])


def _add_named_reprs(parts: list[str], items: Any) -> None:
    if not is_fixed(items):
        parts.extend([f"{name}={value!r}" for name, value in items])
    elif len(items) > 0:
        parts.append(f"{items[0][0]}={items[0][1]!r}")
        _add_named_reprs(parts, items[1:])
