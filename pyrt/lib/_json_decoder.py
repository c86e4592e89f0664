"""Reading JSON."""

from typing import Any, NoReturn

from _characters import character_at, length_of, substring
from _exceptions import raise_after
from _intrinsics import (
    TYPE_ERROR,
    Word,
    cold,
    extern,
    fail,
    inline,
    plain,
    reads_contexts,
    small_to_int,
    type_name,
    word,
)
from _json_encoder import check_depth
from _sequences import to_size
from _text import str_build, str_finish
from _text_operations import FAR, str_has_affix
from _versions import JSON_ESCAPE_MAY_END_TEXT, JSON_NAMES_TRAILING_COMMA

HEX_DIGITS = "0123456789abcdefABCDEF"


@extern(pure=True)
def json_scan_string(text: str, start: Word) -> Word: ...


class JSONDecodeError(ValueError):
    __module__ = "json.decoder"

    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno, self.colno = doc.count("\n", 0, pos) + 1, pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


def detect_encoding(data: Any) -> str:
    """By a byte order mark, or by where the zeros of the first ASCII characters are."""
    head = data[:4].decode("latin-1")
    if head == "\0\0\xfe\xff" or head == "\xff\xfe\0\0":
        return "utf-32"
    if head.startswith(("\xfe\xff", "\xff\xfe")):
        return "utf-16"
    if head.startswith("\xef\xbb\xbf"):
        return "utf-8-sig"
    if len(head) == 4 or len(head) == 2:
        if head[0] == "\0":
            return "utf-32-be" if len(head) == 4 and head[1] == "\0" else "utf-16-be"
        if head[1] == "\0":
            return "utf-32-le" if head[2:] == "\0\0" else "utf-16-le"
    return "utf-8"


class JSONDecoder:
    __module__ = "json.decoder"
    __unsupported__ = (
        "memo object_hook object_pairs_hook parse_array parse_constant parse_float parse_int parse_object "
        "parse_string scan_once strict"
    )
    __release_order__ = "_object_hook _pairs_hook _parse_float _parse_int _parse_constant"

    def __init__(
        self,
        *,
        object_hook: Any = None,
        parse_float: Any = None,
        parse_int: Any = None,
        parse_constant: Any = None,
        strict: Any = True,
        object_pairs_hook: Any = None,
    ) -> None:
        self._object_hook, self._pairs_hook, self._is_strict = object_hook, object_pairs_hook, bool(strict)
        self._parse_float, self._parse_int, self._parse_constant = parse_float, parse_int, parse_constant

    def decode(self, s: str) -> Any:
        reader = Reader(self, plain(s), word(0))
        reader.skip_space()
        value, end = self.raw_decode(s, small_to_int(reader._at))
        reader._at = word(end)
        if reader.skip_space():
            reader.fail("Extra data", reader._at)
        return value

    def raw_decode(self, s: str, idx: Any = 0) -> tuple[Any, int]:
        start = to_size(idx)
        if not isinstance(s, str):
            fail(TYPE_ERROR, f"first argument must be a string, not {type_name(s)}")
        if start < 0:
            raise ValueError("idx cannot be negative")
        reader = Reader(self, plain(s), start)
        return reader.value(word(0)), small_to_int(reader._at)


class Reader:
    def __init__(self, decoder: JSONDecoder, text: str, at: Word) -> None:
        self._decoder, self._text, self._length, self._at = decoder, text, length_of(text), at

    @cold
    def fail(self, message: str, at: Word) -> NoReturn:
        raise JSONDecodeError(message, self._text, small_to_int(at))

    @inline
    def peek(self, at: Word) -> str:
        return character_at(self._text, at) if at < self._length else ""

    def skip_space(self) -> str:
        """Gives the next character."""
        while (found := self.peek(self._at)) == " " or found == "\n" or found == "\t" or found == "\r":
            self._at += 1
        return found

    def take(self, expected: str) -> bool:
        found = str_has_affix(self._text, expected, self._at, FAR, False)
        if found:
            self._at += length_of(expected)
        return found

    def value(self, depth: Word) -> Any:
        first = self.peek(self._at)
        if first == '"':
            return self.string()
        if first == "{":
            return self.mapping(depth + 1)
        if first == "[":
            return self.array(depth + 1)
        if self.is_digit(self._at + word(first == "-")):
            return self.number()
        if self.take("null"):
            return None
        if self.take("true") or self.take("false"):
            return first == "t"
        start = self._at
        if not (self.take("NaN") or self.take("Infinity") or self.take("-Infinity")):
            if reads_contexts():
                at = small_to_int(start)
                raise_after(JSONDecodeError("Expecting value", self._text, at), StopIteration(at), True)
            self.fail("Expecting value", start)
        name, parse = substring(self._text, start, self._at), self._decoder._parse_constant
        return float(name) if parse is None else parse(name)

    @inline
    def is_digit(self, at: Word) -> bool:
        return at < self._length and "0" <= character_at(self._text, at) <= "9"

    def after_digits(self, at: Word) -> Word:
        while self.is_digit(at):
            at += 1
        return at

    def number(self) -> Any:
        start = self._at
        end = start + word(self.peek(start) == "-")
        whole = end = end + 1 if self.peek(end) == "0" else self.after_digits(end)
        if self.peek(end) == "." and self.is_digit(end + 1):
            end = self.after_digits(end + 1)
        if self.peek(end) == "e" or self.peek(end) == "E":
            digits = end + 1 + word(self.peek(end + 1) == "-" or self.peek(end + 1) == "+")
            if self.is_digit(digits):
                end = self.after_digits(digits)
        self._at = end
        text = substring(self._text, start, end)
        parse_int, parse_float = self._decoder._parse_int, self._decoder._parse_float
        if end == whole:
            return int(text) if parse_int is None else parse_int(text)
        return float(text) if parse_float is None else parse_float(text)

    def string(self) -> str:
        quote, result = self._at, ""
        self._at += 1
        while True:
            start = self._at
            end = json_scan_string(self._text, start)
            found, piece = self.peek(end), substring(self._text, start, end)
            self._at = end + 1
            if found == '"':
                return str_finish(str_build(result, piece)) if result else piece
            if not found or found == "\\" and self._at == self._length:
                self.fail("Unterminated string starting at", quote)
            if found != "\\" and self._decoder._is_strict:
                self.fail("Invalid control character at", end)
            result = str_build(str_build(result, piece), self.escape() if found == "\\" else found)

    def escape(self) -> str:
        letter = self.peek(self._at)
        if letter != "u":
            index = '"\\/bfnrt'.find(letter)
            if index < 0:
                self.fail("Invalid \\escape", self._at - 1)
            self._at += 1
            return '"\\/\b\f\n\r\t'[index]
        point, after = self.unit(), self._at
        if 0xD800 <= point < 0xDC00 and after + 6 < self._length and self.take("\\u"):
            self._at -= 1
            low = self.unit()
            if 0xDC00 <= low < 0xE000:
                return chr(0x10000 + (point - 0xD800 << 10) + low - 0xDC00)
            self._at = after
        return chr(point)

    def unit(self) -> int:
        """Reads `uXXXX`."""
        start = self._at
        self._at += 5
        last = self._length if JSON_ESCAPE_MAY_END_TEXT else self._length - 1
        if self._at > last or (digits := substring(self._text, start + 1, self._at)).strip(HEX_DIGITS):
            self.fail("Invalid \\uXXXX escape", start)
        return int(digits, 16)

    def has_more(self, closing: str, kind: str) -> bool:
        """Reads what follows an item."""
        found = self.skip_space()
        separator = self._at
        self._at += 1
        if found == closing:
            return False
        if found != ",":
            self.fail("Expecting ',' delimiter", separator)
        if self.skip_space() == closing and JSON_NAMES_TRAILING_COMMA:
            self.fail(f"Illegal trailing comma before end of {kind}", separator)
        return True

    def has_items(self, closing: str, kind: str, depth: Word) -> bool:
        """Reads the opening bracket."""
        check_depth(depth, kind)
        self._at += 1
        if self.skip_space() != closing:
            return True
        self._at += 1
        return False

    def array(self, depth: Word) -> list:
        items = []
        more = self.has_items("]", "decoding a JSON array from a unicode string", depth)
        while more:
            items.append(self.value(depth))
            more = self.has_more("]", "array")
        return items

    def mapping(self, depth: Word) -> Any:
        pairs_hook, hook = self._decoder._pairs_hook, self._decoder._object_hook
        members, pairs = {}, None if pairs_hook is None else []
        more = self.has_items("}", "decoding a JSON object from a unicode string", depth)
        if more and pairs is None:
            members._expect_few()
        while more:
            if self.peek(self._at) != '"':
                self.fail("Expecting property name enclosed in double quotes", self._at)
            key = self.string()
            if self.skip_space() != ":":
                self.fail("Expecting ':' delimiter", self._at)
            self._at += 1
            self.skip_space()
            if pairs is None:
                members[key] = self.value(depth)
            else:
                pairs.append((key, self.value(depth)))
            more = self.has_more("}", "object")
        if pairs_hook is not None:
            return pairs_hook(pairs)
        return members if hook is None else hook(members)
