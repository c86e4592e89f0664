"""Files in memory."""

from typing import Any

from _byte_strings import data_of
from _bytes import from_latin1
from _characters import length_of, substring
from _exceptions import raise_kind
from _files import open
from _intrinsics import (
    TYPE_ERROR,
    VALUE_ERROR,
    OwnedStr,
    Word,
    extern,
    fail,
    plain,
    take_field,
    type_name,
    word,
    word_to_int,
)
from _numbers import to_index
from _os_errors import UnsupportedOperation
from _sequences import to_size
from _streams import (
    CLOSED,
    LINE_FEED,
    RETURN,
    TRANSLATED,
    BufferedReader,
    BufferedWriter,
    IOBase,
    TextIOWrapper,
    newline_mode,
    refuse,
    room_in,
    to_limit,
)
from _text import expect_append, str_build
from _text_operations import to_c_int
from _versions import TRUNCATE_TAKES_INDEX

__all__ = [
    "SEEK_CUR",
    "SEEK_END",
    "SEEK_SET",
    "BufferedReader",
    "BufferedWriter",
    "BytesIO",
    "StringIO",
    "TextIOWrapper",
    "UnsupportedOperation",
    "open",
]

SEEK_SET = 0
SEEK_CUR = 1
SEEK_END = 2


@extern
def translate_newlines(text: str) -> str: ...
@extern(pure=True)
def line_end(text: str, start: Word, newline: Word) -> Word: ...
@extern
def str_overwrite(text: OwnedStr, start: Word, part: str) -> str: ...


class _MemoryFile(IOBase):
    def __setup__(self) -> None:
        self._text = ""
        self._position = word(0)
        self._newline = word(LINE_FEED)
        self._is_closed = False

    @property
    def closed(self) -> bool:
        return self._is_closed

    def _check(self) -> None:
        if self._is_closed:
            fail(VALUE_ERROR, CLOSED if isinstance(self, BytesIO) else "I/O operation on closed file")

    def _take(self, limit: Word, is_line: bool) -> str:
        self._check()
        text, start = self._text, self._position
        if start >= length_of(text):
            return ""
        end = line_end(text, start, self._newline) if is_line else length_of(text)
        if limit >= 0 and limit < end - start:
            end = start + limit
        self._position = end
        return substring(text, start, end)

    def _put(self, part: str) -> None:
        if not part:
            return
        start = self._position
        if start > length_of(self._text):
            self._text = self._text.ljust(word_to_int(start), "\0")
        if start == length_of(self._text):
            expect_append(self._text, part)
            self._text = str_build(take_field(self, "_text"), part)
        else:
            self._text = str_overwrite(take_field(self, "_text"), start, part)
        self._position = start + length_of(part)

    def _cut(self, size: Any, complaint: str) -> int:
        length = self._position if size is None else to_limit(size)
        self._check()
        if length < 0:
            fail(VALUE_ERROR, f"{complaint} {word_to_int(length)}")
        self._text = self._text[: word_to_int(length)]
        return word_to_int(length)

    def close(self) -> None:
        self._is_closed, self._text = True, ""

    def flush(self) -> None:
        if isinstance(self, BytesIO):
            self._check()

    def tell(self) -> int:
        self._check()
        return word_to_int(self._position)

    def fileno(self) -> int:
        refuse("fileno")

    def isatty(self) -> bool:
        self._check_open()
        return False

    def readable(self) -> bool:
        self._check()
        return True

    def writable(self) -> bool:
        self._check()
        return True

    def seekable(self) -> bool:
        self._check()
        return True


class StringIO(_MemoryFile):
    __module__ = "_io"
    __message_name__ = "_io.StringIO"
    __unsupported__ = "newlines"
    encoding = None
    errors = None
    line_buffering = False

    def __init__(self, initial_value: Any = "", newline: Any = "\n") -> None:
        if newline is not None and not isinstance(newline, str):
            fail(TYPE_ERROR, f"newline must be str or None, not {type_name(newline)}")
        if newline_mode(newline) < 0:
            fail(VALUE_ERROR, f"illegal newline value: {newline!r}")
        if initial_value is not None and not isinstance(initial_value, str):
            fail(TYPE_ERROR, f"initial_value must be str or None, not {type_name(initial_value)}")
        self._newline, self._position, self._is_closed = newline_mode(newline), word(0), False
        self._text = "" if initial_value is None else self._translated(plain(initial_value))

    def _translated(self, text: str) -> str:
        if self._newline == TRANSLATED:
            return translate_newlines(text)
        return (
            text
            if self._newline < RETURN
            else text.replace("\n", "\r" if self._newline == RETURN else "\r\n")
        )

    def getvalue(self) -> str:
        self._check()
        return self._text

    def read(self, size: Any = -1, /) -> str:
        return self._take(to_limit(size), False)

    def readline(self, size: Any = -1, /) -> str:
        return self._take(to_limit(size), True)

    def write(self, text: Any, /) -> int:
        if not isinstance(text, str):
            fail(TYPE_ERROR, f"string argument expected, got '{type_name(text)}'")
        self._check()
        self._put(self._translated(plain(text)))
        return len(plain(text))

    def truncate(self, size: Any = None, /) -> int:
        return self._cut(size, "Negative size value")

    def seek(self, position: Any, whence: Any = 0, /) -> int:
        offset, origin = to_size(position), to_c_int(whence)
        self._check()
        if origin < 0 or origin > 2:
            fail(VALUE_ERROR, f"Invalid whence ({word_to_int(origin)}, should be 0, 1 or 2)")
        if origin == 0 and offset < 0:
            fail(VALUE_ERROR, f"Negative seek position {word_to_int(offset)}")
        if origin != 0 and offset != 0:
            raise_kind(OSError, "Can't do nonzero cur-relative seeks")
        if origin != 1:
            self._position = offset if origin == 0 else length_of(self._text)
        return word_to_int(self._position)


class BytesIO(_MemoryFile):
    __module__ = "_io"
    __message_name__ = "_io.BytesIO"
    __unsupported__ = "getbuffer readinto1"

    def __init__(self, initial_bytes: Any = None) -> None:
        self._text = "" if initial_bytes is None else data_of(initial_bytes)
        self._position = word(0)

    def readlines(self, hint: Any = None, /) -> list:
        if hint is not None and not isinstance(hint, int):
            self._check()
            fail(TYPE_ERROR, f"integer argument expected, got '{type_name(hint)}'")
        return super().readlines(hint)

    def _hint_slack(self) -> Word:
        return word(1)

    def getvalue(self) -> bytes:
        self._check()
        return from_latin1(self._text)

    def read(self, size: Any = -1, /) -> bytes:
        return from_latin1(self._take(to_limit(size), False))

    def read1(self, size: Any = -1, /) -> bytes:
        return from_latin1(self._take(to_limit(size), False))

    def readinto(self, target: bytearray, /) -> int:
        data = from_latin1(self._take(room_in(target), False))
        target[: len(data)] = data
        return len(data)

    def readline(self, size: Any = -1, /) -> bytes:
        return from_latin1(self._take(to_limit(size), True))

    def write(self, content: Any, /) -> int:
        self._check()
        data = data_of(content)
        self._put(data)
        return len(data)

    def truncate(self, size: Any = None, /) -> int:
        is_converted = TRUNCATE_TAKES_INDEX and size is not None
        return self._cut(to_index(size) if is_converted else size, "negative size value")

    def seek(self, position: Any, whence: Any = 0, /) -> int:
        offset, origin = to_size(position), to_c_int(whence)
        self._check()
        if origin == 0 and offset < 0:
            fail(VALUE_ERROR, f"negative seek value {word_to_int(offset)}")
        if origin < 0 or origin > 2:
            fail(VALUE_ERROR, f"invalid whence ({word_to_int(origin)}, should be 0, 1 or 2)")
        if origin != 0:
            offset += self._position if origin == 1 else length_of(self._text)
        self._position = offset if offset > 0 else word(0)
        return word_to_int(self._position)
