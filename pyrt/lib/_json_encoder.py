"""Writing JSON."""

from io import StringIO
from typing import Any

from _intrinsics import (
    RECURSION_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Word,
    address,
    extern,
    fail,
    has_method,
    inherits_method,
    inline,
    is_dynamic,
    is_exactly,
    plain,
    type_name,
    type_of,
    unsupported,
    word,
    word_to_int,
)
from _runtime import recursion_limit
from _streams import StandardOutput, TextIOWrapper
from _text import Builder
from _versions import (
    JSON_DEPTH_IS_RECURSION_LIMIT,
    JSON_INDENTS_EMPTIED_OBJECT,
    JSON_INDENTS_IN_C,
    JSON_SHOWS_BAD_FLOAT,
)

DEEPEST = 20000


@extern
def json_quote(text: str, only_ascii: bool) -> str: ...


def check_depth(depth: Word, doing: str) -> None:
    if depth > (recursion_limit() if JSON_DEPTH_IS_RECURSION_LIMIT else word(DEEPEST)):
        fail(RECURSION_ERROR, f"maximum recursion depth exceeded while {doing}")


def key_of(item: tuple) -> Any:
    return item[0]


def is_text_stream(file: Any) -> bool:
    """Whether it cannot tell how the text is divided among the writes."""
    return (
        inherits_method(file, "write", TextIOWrapper)
        or inherits_method(file, "write", StandardOutput)
        or inherits_method(file, "write", StringIO)
    )


class JSONEncoder:
    __module__ = "json.encoder"
    __unsupported__ = "iterencode"
    item_separator = ", "
    key_separator = ": "

    def __init__(
        self,
        *,
        skipkeys: Any = False,
        ensure_ascii: Any = True,
        check_circular: Any = True,
        allow_nan: Any = True,
        sort_keys: Any = None,
        indent: Any = None,
        separators: Any = None,
        default: Any = None,
    ) -> None:
        self.skipkeys, self.ensure_ascii, self.allow_nan = skipkeys, ensure_ascii, allow_nan
        self.check_circular, self.indent = check_circular, indent
        # `None` keeps sorting out of the programs that do not ask for it.
        self._sort_keys, self._default = sort_keys, default
        if separators is not None:
            self.item_separator, self.key_separator = separators
        elif indent is not None:
            self.item_separator = ","

    @property
    def sort_keys(self) -> Any:
        return False if self._sort_keys is None else self._sort_keys

    @sort_keys.setter
    def sort_keys(self, value: Any) -> None:
        self._sort_keys = value

    def default(self, o: Any) -> Any:
        fail(TYPE_ERROR, f"Object of type {type_of(o).__name__} is not JSON serializable")

    def encode(self, o: Any) -> str:
        if isinstance(o, str):
            return json_quote(o, bool(self.ensure_ascii))
        text = Builder()
        Writer(self, text, JSON_INDENTS_IN_C or self.indent is None).write(o, word(0))
        return text.finish()

    def _dump(self, value: Any, file: Any) -> None:
        if has_method(file, "write") and not is_text_stream(file):
            unsupported("`json.dump` to an object with its own `write`")
        if self._default is not None or not inherits_method(self, "default", JSONEncoder):
            # The program's code runs meanwhile, and can see how much has been written.
            Writer(self, Unbuffered(file), False).write(value, word(0))
            return
        text = Builder()
        try:
            Writer(self, text, False).write(value, word(0))
        finally:
            if written := text.finish():
                file.write(written)


class Unbuffered:
    def __init__(self, file: Any) -> None:
        self._file = file

    def add(self, text: str) -> None:
        self._file.write(text)


class Writer:
    def __init__(self, encoder: JSONEncoder, text: Builder | Unbuffered, is_in_c: bool) -> None:
        """`is_in_c` says which of its two encoders CPython would use."""
        if has_method(encoder, "iterencode") and not inherits_method(encoder, "iterencode", JSONEncoder):
            unsupported("a JSONEncoder with its own iterencode")
        indent = encoder.indent
        self._encoder, self._text, self._is_in_c = encoder, text, is_in_c
        self._indent = indent if indent is None or isinstance(indent, str) else " " * indent
        self._only_ascii = bool(encoder.ensure_ascii)
        self._open = []

    def scalar(self, value: Any) -> str:
        """Empty for a value that is not a number or a constant."""
        if value is None:
            return "null"
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, int):
            return repr(plain(value))
        if not isinstance(value, float):
            return ""
        number = plain(value)
        if number - number == 0.0:
            return repr(number)
        if not self._encoder.allow_nan:
            shown = f": {value!r}" if JSON_SHOWS_BAD_FLOAT or self._indent is not None else ""
            fail(VALUE_ERROR, f"Out of range float values are not JSON compliant{shown}")
        return "Infinity" if number > 0.0 else "-Infinity" if number < 0.0 else "NaN"

    def write(self, value: Any, level: Word) -> None:
        if isinstance(value, str):
            self._text.add(json_quote(value, self._only_ascii))
            return
        if value is None or isinstance(value, (int, float)):
            self._text.add(self.scalar(value))
            return
        # A tuple has no identity, and any cycle also goes through something that has.
        self.enter(0 if isinstance(value, tuple) else word_to_int(address(value)))
        if isinstance(value, (list, tuple, dict)) and self.claims_to_be_empty(value):
            self._text.add("{}" if isinstance(value, dict) else "[]")
        elif isinstance(value, (list, tuple)):
            count = word(0)
            for item in value:
                self.separate("[", count, level)
                self.write(item, level + 1)
                count += 1
            self.close("[", "]", count, level)
        elif isinstance(value, dict):
            sorts = self._encoder._sort_keys
            if sorts is not None and sorts:
                self.write_members(sorted(value.items(), key=key_of), level)
            else:
                self.write_members(value.items(), level)
        else:
            convert = self._encoder._default
            self.write(self._encoder.default(value) if convert is None else convert(value), level)
        self._open.pop()

    @inline
    def claims_to_be_empty(self, value: Any) -> bool:
        """A subclass may yet give items."""
        if (
            is_dynamic(value)
            or is_exactly(value, list)
            or is_exactly(value, tuple)
            or is_exactly(value, dict)
        ):
            return False
        return isinstance(value, dict) and dict.__len__(value) == 0 if self._is_in_c else not value

    def write_members(self, members: Any, level: Word) -> None:
        count = word(0)
        for key, item in members:
            name = plain(key) if isinstance(key, str) else self.scalar(key)
            if not isinstance(key, str) and not name:
                if self._encoder.skipkeys:
                    continue
                kind = type_name(key) if self._is_in_c else type_of(key).__name__
                fail(TYPE_ERROR, f"keys must be str, int, float, bool or None, not {kind}")
            self.separate("{", count, level)
            self._text.add(json_quote(name, self._only_ascii))
            self._text.add(self._encoder.key_separator)
            self.write(item, level + 1)
            count += 1
        if count == 0 and len(members) != 0 and JSON_INDENTS_EMPTIED_OBJECT:
            self.separate("{", count, level)
            count += 1
        self.close("{", "}", count, level)

    def enter(self, identity: int) -> None:
        if identity and self._encoder.check_circular and identity in self._open:
            fail(VALUE_ERROR, "Circular reference detected")
        self._open.append(identity)
        check_depth(word(len(self._open)), "encoding a JSON object")

    def separate(self, opening: str, count: Word, level: Word) -> None:
        self._text.add(opening if count == 0 else self._encoder.item_separator)
        self.start_line(level + 1)

    def close(self, opening: str, closing: str, count: Word, level: Word) -> None:
        if count == 0:
            self._text.add(opening)
        else:
            self.start_line(level)
        self._text.add(closing)

    def start_line(self, level: Word) -> None:
        indent = self._indent
        if indent is not None:
            self._text.add("\n")
            for _ in range(word_to_int(level)):
                self._text.add(indent)
