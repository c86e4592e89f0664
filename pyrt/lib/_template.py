"""`str.format` and `format_map` with a template that is known only at run time.

`names` is a fixed tuple of keyword pairs, or a `Mapped`. `args` is `None` for `format_map`.
"""

from typing import Any

from _exceptions import raise_kind
from _failure import lacking
from _format import str_ascii, to_str
from _intrinsics import (
    INDEX_ERROR,
    VALUE_ERROR,
    Handle,
    Word,
    extern,
    fail,
    is_fixed,
    is_keywords,
    keyword_items,
    template_attributes,
    use_as_template,
    word_to_int,
)
from _reflection import fail_absent

END = -1
NAME = -2
ATTRIBUTE = -3


@extern
def template_start(template: str) -> Handle: ...
@extern(raises=True)
def template_field(state: Handle) -> Word:
    """Go to the next field, and give its index, `NAME` or `END`."""


@extern(raises=True)
def template_accessor(state: Handle) -> Word:
    """The same for the next `[key]` or `.attribute` of the field."""


@extern
def template_name(state: Handle) -> str: ...
@extern(raises=True)
def template_conversion(state: Handle) -> Word: ...
@extern(raises=True)
def template_enter(state: Handle) -> bool: ...
@extern
def template_spec(state: Handle) -> str: ...
@extern
def template_put(state: Handle, text: str) -> None: ...
@extern
def template_leave(state: Handle) -> str: ...


class Mapped:
    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping


def format_template(template: str, /, *args: Any, **kwargs: Any) -> str:
    use_as_template(template)
    names = keyword_items(kwargs) if is_keywords(kwargs) else Mapped(kwargs)
    return expand(template_start(template), args, names)


def format_mapping(template: str, mapping: Any) -> str:
    use_as_template(template)
    return expand(template_start(template), None, Mapped(mapping))


def expand(state: Handle, args: Any, names: Any) -> str:
    def spec() -> str:
        return expand_spec(state, args, names) if template_enter(state) else template_spec(state)

    return fill_fields(state, args, names, spec)


def expand_spec(state: Handle, args: Any, names: Any) -> str:
    def spec() -> str:
        template_enter(state)
        return template_spec(state)

    return fill_fields(state, args, names, spec)


def fill_fields(state: Handle, args: Any, names: Any, spec: Any) -> str:
    while True:
        field = template_field(state)
        if field == END:
            return template_leave(state)
        if field == NAME:
            fill_named(state, names, template_name(state), spec)
        elif args is None:
            fail(VALUE_ERROR, "Format string contains positional fields")
        elif word_to_int(field) >= len(args):
            fail(
                INDEX_ERROR, f"Replacement index {word_to_int(field)} out of range for positional args tuple"
            )
        else:
            fill_numbered(state, args, field, spec)


def fill_named(state: Handle, names: Any, name: str, spec: Any) -> None:
    if isinstance(names, Mapped):
        fill(state, names._mapping[name], spec)
    elif len(names) == 0:
        raise_kind(KeyError, name)
    elif names[0][0] == name:
        fill(state, names[0][1], spec)
    else:
        fill_named(state, names[1:], name, spec)


def fill_numbered(state: Handle, args: tuple, index: Word, spec: Any) -> None:
    if not is_fixed(args):
        fill(state, args[word_to_int(index)], spec)
    elif len(args) > 0:
        if index == 0:
            fill(state, args[0], spec)
        else:
            fill_numbered(state, args[1:], index - 1, spec)


def attribute(value: Any, name: str, known: tuple) -> Any:
    if len(known) == 0:
        if name.isidentifier():
            lacking(f"the attribute {name} in a computed format string")
        fail_absent(value, name)
    return getattr(value, known[0]) if name == known[0] else attribute(value, name, known[1:])


def access(state: Handle, value: Any, accessor: Word) -> Any:
    if accessor == ATTRIBUTE:
        return attribute(value, template_name(state), template_attributes())
    return value[template_name(state)] if accessor == NAME else value[word_to_int(accessor)]


def fill(state: Handle, value: Any, spec: Any) -> None:
    accessor = template_accessor(state)
    if accessor == END:
        put(state, value, spec)
        return
    item = access(state, value, accessor)
    while (accessor := template_accessor(state)) != END:
        item = access(state, item, accessor)
    put(state, item, spec)


def put(state: Handle, value: Any, spec: Any) -> None:
    conversion = template_conversion(state)
    if conversion == 0:
        template_put(state, format(value, spec()))
        return
    text = to_str(value) if conversion == 0x73 else repr(value)
    template_put(state, format(str_ascii(text) if conversion == 0x61 else text, spec()))
