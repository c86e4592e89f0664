"""What `re` is known to give for a pattern that is a `str`, in a mixed executable."""

from typing import Any

from _crossing import (
    FRAMED,
    FUNCTION,
    METHOD,
    STEP,
    STR,
    Named,
    drop_none,
    dynamic_kind,
    dynamic_pop_int,
    dynamic_spread,
    give,
    give_each,
    give_keywords,
    perform,
    perform_answering,
    read_attribute,
    run,
    run_method,
    take_as,
    take_dict,
    take_list,
    take_optional_text,
    take_text,
    take_tuple,
)
from _dynamic import dynamic
from _dynamic_modules import dynamic_module
from _intrinsics import (
    DONE,
    Const,
    Word,
    fresh,
    has_method,
    inline,
    is_dynamic,
    is_exactly,
    is_fixed,
    is_listed,
    is_literal,
    tuple_concat,
    word,
)
from _object import has_keywords

SEARCHES = "findall finditer fullmatch match search split sub subn"
CONSTANTS = "A ASCII DOTALL I IGNORECASE M MULTILINE Match Pattern PatternError S U UNICODE VERBOSE X error"


class re_module(dynamic_module):
    @inline
    def _knows(self, name: Const) -> bool:
        return is_listed(name, SEARCHES) or is_listed(name, "compile escape")

    @fresh
    @inline
    def _attribute(self, name: Const) -> Any:
        if not is_listed(name, CONSTANTS):
            return dynamic._attribute(self, name)
        read_attribute(self, name)
        return take_as(dynamic)

    @fresh
    def _call(self, name: Const, args: Any, kwargs: Any) -> Any:
        if self._knows(name) and is_fixed(args) and len(args) > 0:
            if is_exactly(args[0], str) or is_exactly(args[0], text_pattern) and name != "escape":
                return _search(self, name, args[:1], args[1:], kwargs, FRAMED)
        return dynamic._call(self, name, args, kwargs)


class text_pattern(dynamic):
    @inline
    def _knows(self, name: Const) -> bool:
        return is_listed(name, SEARCHES)

    @fresh
    def _call(self, name: Const, args: Any, kwargs: Any) -> Any:
        if self._knows(name) and is_fixed(args):
            return _search(self, name, (), args, kwargs, FUNCTION)
        return dynamic._call(self, name, args, kwargs)


@fresh
@inline
def _search(owner: Any, name: Const, pattern: Any, args: Any, kwargs: Any, manner: Word) -> Any:
    owner._give()
    count = give_each(pattern, 0) + word(len(args)) + 1
    if is_listed(name, "sub subn") and len(args) > 0:
        replacement = args[0]
        if not is_dynamic(replacement) and has_method(replacement, "__call__"):
            give_each((Named("get_callback"), *args[1:]), 0)
            manner |= METHOD | give_keywords(kwargs, 0)
            perform_answering(name, count, manner, _replacer(replacement))
            return _take_found(name)
        give(replacement, 0)
        give_each(args[1:], 0)
    else:
        give_each(args, 0)
    perform(name, count, manner | METHOD | give_keywords(kwargs, 0))
    return _take_found(name)


@fresh
@inline
def _replacer(replacement: Any) -> Any:
    def answer() -> bool:
        give(replacement(take_as(text_match)), 0)
        return True

    return answer


@fresh
@inline
def _take_found(name: Const) -> Any:
    if name == "compile":
        return take_as(text_pattern)
    if is_listed(name, "escape sub"):
        return take_text()
    if name == "subn":
        dynamic_spread()
        return take_text(), dynamic_pop_int()
    if name == "findall":
        return take_list(_take_text_or_groups)
    if name == "split":
        return take_list(take_optional_text)
    if name == "finditer":
        return take_as(text_matches)
    return None if drop_none() else take_as(text_match)


def _take_text_or_groups() -> Any:
    return take_text() if dynamic_kind() == STR else take_tuple(take_text)


class text_matches(dynamic):
    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        run("builtins.next", self)
        return take_as(text_match)

    def __step__(self) -> Any:
        self._give()
        return take_as(text_match) if perform("builtins.next", 1, STEP) else DONE


class text_match(dynamic):
    @inline
    def __bool__(self) -> bool:
        return True

    @inline
    def __getitem__(self, group: Const, /) -> Any:
        run("_operator.getitem", self, group)
        return _take_group(group)

    @inline
    def _knows(self, name: Const) -> bool:
        return is_listed(name, "end expand group groupdict groups span start")

    @fresh
    @inline
    def _attribute(self, name: Const) -> Any:
        if not is_listed(name, "lastgroup lastindex"):
            return dynamic._attribute(self, name)
        read_attribute(self, name)
        if name == "lastgroup":
            return take_optional_text()
        return None if drop_none() else dynamic_pop_int()

    @fresh
    def _call(self, name: Const, args: Any, kwargs: Any) -> Any:
        if not self._knows(name) or not is_fixed(args) or has_keywords(kwargs):
            return dynamic._call(self, name, args, kwargs)
        if is_listed(name, "groupdict groups") and len(args) > 0 and not is_exactly(args[0], str):
            return dynamic._call(self, name, args, kwargs)
        run_method(self, name, args, kwargs, 0, FUNCTION)
        if name == "group" and len(args) > 1:
            dynamic_spread()
            return _take_groups(args)
        if name == "group":
            return _take_group(args[0] if len(args) > 0 else 0)
        if name == "groups":
            return take_tuple(take_optional_text)
        if name == "groupdict":
            return take_dict(take_text, take_optional_text)
        if name == "span":
            dynamic_spread()
            return dynamic_pop_int(), dynamic_pop_int()
        return take_text() if name == "expand" else dynamic_pop_int()


@inline
def _take_group(group: Const) -> Any:
    if is_literal(group) and is_exactly(group, int) and group == 0:
        return take_text()
    return take_optional_text()


@inline
def _take_groups(groups: Any) -> Any:
    if len(groups) == 0:
        return ()
    return tuple_concat((take_optional_text(),), _take_groups(groups[1:]))
