"""File objects. The runtime keeps their state in a table, under a number."""

from _codecs import require_native
from typing import Any, NoReturn

from _byte_strings import data_of
from _bytes import from_latin1
from _console import write_output
from _exceptions import raise_kind
from _failure import failure_kind, raise_position_failure, raise_stream_failure
from _intrinsics import (
    DONE,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    allocate,
    extern,
    fail,
    fresh,
    has_method,
    is_dynamic,
    keep,
    small_to_int,
    type_name,
    unsupported,
    word,
    word_to_int,
)
from _iterators import Iterator
from _os_errors import UnsupportedOperation
from _program import poll_if_filling
from _sequences import to_size
from _str import argument_type, checked
from _text_operations import is_index, to_c_int

STDIN = 0
STDOUT = 1
STDERR = 2

IS_OPEN = 0
DESCRIPTOR = 1
IS_READABLE = 2
IS_WRITABLE = 3
IS_SEEKABLE = 4
IS_TERMINAL = 5
IS_LINE_BUFFERED = 6
IS_UNBUFFERED = 7

SIZED = 0
LINE = 1
ONCE = 2
INTO = 3

TRANSLATED = 0
ANY_NEWLINE = 1
LINE_FEED = 2
RETURN = 3
RETURN_LINE_FEED = 4

CLOSED = "I/O operation on closed file."


@extern
def stream_write_text(number: Word, text: str) -> bool: ...
@extern
def stream_write_bytes(number: Word, data: str) -> bool: ...
@extern
def stream_read_text(number: Word, limit: Word, is_line: bool) -> str: ...
@extern
def stream_read_bytes(number: Word, limit: Word, reading: Word) -> str: ...
@extern
def stream_next_line(number: Word) -> str: ...
@extern
def stream_flush(number: Word, is_text: bool) -> bool: ...
@extern
def stream_seek(number: Word, offset: Word, whence: Word) -> Word: ...
@extern
def stream_tell(number: Word) -> Word: ...
@extern
def stream_seek_text(number: Word, cookie: int) -> bool: ...
@extern
def stream_seek_text_end(number: Word) -> Word: ...
@extern
def stream_tell_text(number: Word) -> int: ...
@extern
def stream_truncate(number: Word, size: Word) -> bool: ...
@extern
def stream_property(number: Word, which: Word) -> Word: ...
@extern
def stream_close(number: Word, is_text: bool) -> bool: ...
@extern
def stream_set_text(number: Word, encoding: str, errors: str, newline: Word) -> bool: ...
@extern
def stream_set_buffering(number: Word, buffering: Word) -> None: ...
@extern
def stream_standard_errors(number: Word) -> str: ...
@extern
def stream_locale_encoding() -> str: ...
@extern
def stream_codec_name(is_standard: bool) -> str: ...


def to_limit(size: Any) -> Word:
    """A size to read; negative for all."""
    if size is None:
        return word(-1)
    if not is_index(size):
        fail(TYPE_ERROR, f"argument should be integer or None, not '{type_name(size)}'")
    return to_size(size)


def room_in(target: Any) -> Word:
    """For `readinto`."""
    if isinstance(target, bytearray):
        return word(len(target))
    if is_dynamic(target) or (has_method(target, "_latin1") and not isinstance(target, bytes)):
        unsupported("`readinto` something other than a bytearray")
    fail(TYPE_ERROR, f"readinto() argument must be read-write bytes-like object, not {argument_type(target)}")


def newline_mode(newline: str | None) -> Word:
    """Negative if it is not valid."""
    if newline is None:
        return word(TRANSLATED)
    if newline == "" or newline == "\n":
        return word(LINE_FEED if newline else ANY_NEWLINE)
    return word(RETURN if newline == "\r" else RETURN_LINE_FEED if newline == "\r\n" else -1)


def written(succeeded: bool) -> None:
    if not succeeded:
        raise_stream_failure(False)


def was_read(text: str, stream: Any) -> str:
    # A file that only the library holds would otherwise be closed once its number has been read.
    keep(stream)
    if not text and failure_kind() != 0:
        raise_stream_failure(True)
    return text


def position_of(result: Word) -> int:
    written(result >= 0)
    return word_to_int(result)


def refuse(operation: str) -> NoReturn:
    raise_kind(UnsupportedOperation, operation)


class IOBase(Iterator):
    """A subclass has `closed`, `close`, `readline` and `write`."""

    __module__ = "_io"
    __unsupported__ = "__del__ __mro__ detach"

    def _check_open(self, message: str = CLOSED) -> None:
        if self.closed:
            fail(VALUE_ERROR, message)

    def __enter__(self) -> Any:
        self._check_open()
        return self

    def __exit__(self, /, *details: Any) -> None:
        self.close()

    def __iter__(self) -> Any:
        self._check_open()
        return self

    def __step__(self) -> Any:
        line = self.readline()
        return line if line else DONE

    @fresh
    def readlines(self, hint: Any = -1, /) -> list:
        lines, limit, total = [], to_limit(hint), word(0)
        self._check_open()
        while (line := self.__step__()) is not DONE:
            lines.append(line)
            poll_if_filling()
            total += word(len(line))
            if limit > 0 and total + self._hint_slack() > limit:
                break
        return lines

    def _hint_slack(self) -> Word:
        """One if reaching the hint of `readlines` is enough to stop."""
        return word(0)

    def writelines(self, lines: Any, /) -> None:
        self._check_open()
        for line in lines:
            self.write(line)


class Stream(IOBase):
    @property
    def closed(self) -> bool:
        return stream_property(self._number, IS_OPEN) == 0

    def _property(self, which: int) -> Word:
        self._check_open("I/O operation on closed file")
        return stream_property(self._number, word(which))

    def _check_seekable(self, complaint: str) -> None:
        if stream_property(self._number, IS_SEEKABLE) == 0:
            refuse(complaint)

    def fileno(self) -> int:
        return small_to_int(self._property(DESCRIPTOR))

    def isatty(self) -> bool:
        return self._property(IS_TERMINAL) != 0

    def readable(self) -> bool:
        return self._property(IS_READABLE) != 0

    def writable(self) -> bool:
        return self._property(IS_WRITABLE) != 0

    def seekable(self) -> bool:
        return self._property(IS_SEEKABLE) != 0

    def close(self) -> None:
        if not self.closed:
            written(stream_close(self._number, isinstance(self, TextIOWrapper)))

    def truncate(self, size: Any = None, /) -> int:
        """The position is that of the binary file, which a text file reads ahead in."""
        if not isinstance(self, TextIOWrapper):
            self._check_open("truncate of closed file")
        self.flush()
        length = position_of(stream_tell(self._number)) if size is None else word_to_int(to_size(size))
        written(stream_truncate(self._number, word(length)))
        return length


class TextIOWrapper(Stream):
    __module__ = "_io"
    __message_name__ = "_io.TextIOWrapper"
    __unsupported__ = "newlines write_through"

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        unsupported("a new TextIOWrapper")

    def __repr__(self) -> str:
        return f"<_io.TextIOWrapper name={self.name!r} mode={self.mode!r} encoding={self.encoding!r}>"

    @property
    def line_buffering(self) -> bool:
        return stream_property(self._number, IS_LINE_BUFFERED) != 0

    def __step__(self) -> Any:
        line = was_read(stream_next_line(self._number), self)
        return line if line else DONE

    def read(self, size: Any = -1, /) -> str:
        return was_read(stream_read_text(self._number, to_limit(size), False), self)

    def readline(self, size: Any = -1, /) -> str:
        return was_read(stream_read_text(self._number, to_size(size), True), self)

    def write(self, text: Any, /) -> int:
        text = checked(text, "write() argument")
        written(stream_write_text(self._number, text))
        keep(self)
        return len(text)

    def flush(self) -> None:
        written(stream_flush(self._number, True))

    def tell(self) -> int:
        self._check_open()
        self._check_seekable("underlying stream is not seekable")
        cookie = stream_tell_text(self._number)
        if cookie < 0:
            raise_position_failure()
        return cookie

    def seek(self, cookie: Any, whence: Any = 0, /) -> Any:
        origin = to_c_int(whence)
        self._check_open()
        self._check_seekable("underlying stream is not seekable")
        if origin < 0 or origin > 2:
            fail(VALUE_ERROR, f"invalid whence ({small_to_int(origin)}, should be 0, 1 or 2)")
        if origin == 0:
            if cookie < 0:
                fail(VALUE_ERROR, f"negative seek position {cookie!r}")
            self._seek_to(int(cookie))
            return cookie
        if cookie != 0:
            refuse(f"can't do nonzero {'cur' if origin == 1 else 'end'}-relative seeks")
        return self._seek_to(self.tell()) if origin == 1 else position_of(stream_seek_text_end(self._number))

    def _seek_to(self, cookie: int) -> int:
        if not stream_seek_text(self._number, cookie):
            raise_position_failure()
        keep(self)
        return cookie


class BinaryStream(Stream):
    __module__ = "_io"
    __unsupported__ = "peek raw readinto1"

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        unsupported("a new buffered file")

    def __repr__(self) -> str:
        return f"<{type_name(self)} name={self.name!r}>"

    def read(self, size: Any = -1, /) -> bytes:
        limit = to_limit(size)
        if limit < -1:
            fail(VALUE_ERROR, "read length must be non-negative or -1")
        return self._read(limit, SIZED, "read of closed file")

    def read1(self, size: Any = -1, /) -> bytes:
        return self._read(to_size(size), ONCE, "read of closed file")

    def readinto(self, target: bytearray, /) -> int:
        data = self._read(room_in(target), INTO, "readinto of closed file")
        target[: len(data)] = data
        return len(data)

    def readline(self, size: Any = -1, /) -> bytes:
        return self._read(to_limit(size), LINE, "readline of closed file")

    def _read(self, limit: Word, reading: int, complaint: str) -> bytes:
        self._check_open(complaint)
        return from_latin1(was_read(stream_read_bytes(self._number, limit, word(reading)), self))

    def write(self, content: Any, /) -> int:
        data = data_of(content)
        self._check_open("write to closed file")
        written(stream_write_bytes(self._number, data))
        keep(self)
        return len(data)

    def flush(self) -> None:
        self._check_open(CLOSED if isinstance(self, BufferedReader) else "flush of closed file")
        written(stream_flush(self._number, False))

    def tell(self) -> int:
        self._check_open("I/O operation on closed file")
        return position_of(stream_tell(self._number))

    def seek(self, target: Any, whence: Any = 0, /) -> int:
        origin = to_c_int(whence)
        if origin < 0 or origin > 4:
            fail(VALUE_ERROR, f"whence value {small_to_int(origin)} unsupported")
        self._check_open("seek of closed file")
        self._check_seekable("File or stream is not seekable.")
        return position_of(stream_seek(self._number, to_size(target), origin))


class BufferedReader(BinaryStream):
    __module__ = "_io"
    __message_name__ = "_io.BufferedReader"

    def write(self, content: Any, /) -> int:
        refuse("write")


class BufferedWriter(BinaryStream):
    __module__ = "_io"
    __message_name__ = "_io.BufferedWriter"

    def read(self, size: Any = -1, /) -> bytes:
        refuse("read")

    def read1(self, size: Any = -1, /) -> bytes:
        refuse("read1")

    def readinto(self, target: bytearray, /) -> int:
        room_in(target)
        refuse("read")

    def readline(self, size: Any = -1, /) -> bytes:
        return b"" if to_limit(size) == 0 else self.read()


class FileIO(BinaryStream):
    """Only what `PYTHONUNBUFFERED` puts under standard output and error."""

    __module__ = "_io"
    __message_name__ = "_io.FileIO"
    __unsupported__ = "closefd readall"

    def __repr__(self) -> str:
        if self.closed:
            return "<_io.FileIO [closed]>"
        return f"<_io.FileIO name={self.name!r} mode='wb' closefd=False>"

    def _read(self, limit: Word, reading: int, complaint: str) -> bytes:
        self._check_open()
        refuse("File not open for reading")

    def _check_open(self, message: str = "") -> None:
        BinaryStream._check_open(self, "I/O operation on closed file")


class BufferedRandom(BinaryStream):
    __module__ = "_io"
    __message_name__ = "_io.BufferedRandom"


def binary_layer(cls: Any, number: Word, name: Any, mode: str, owner: Any) -> Any:
    """`owner` closes the stream when nothing refers to it any more."""
    layer = allocate(cls)
    layer._number, layer.name, layer.mode, layer._owner = number, name, mode, owner
    return layer


class StandardStream(TextIOWrapper):
    __module__ = "_io"
    __name__ = "TextIOWrapper"
    __message_name__ = "_io.TextIOWrapper"

    def __init__(self, number: int) -> None:
        self._number = word(number)
        self._encoding = self._errors = self._buffer = None

    @property
    def name(self) -> str:
        return "<stdin>" if self._number == STDIN else "<stdout>" if self._number == STDOUT else "<stderr>"

    @property
    def mode(self) -> str:
        return "r" if self._number == STDIN else "w"

    @property
    def encoding(self) -> str:
        return self._encoding or stream_codec_name(True)

    @property
    def errors(self) -> str:
        return self._errors or stream_standard_errors(self._number)

    def reconfigure(
        self,
        *,
        encoding: Const = None,
        errors: Const = None,
        line_buffering: Any = None,
        write_through: Any = None,
    ) -> None:
        require_native(encoding, errors)
        self.flush()
        if encoding is not None or errors is not None:
            encoding, errors = encoding or self.encoding, errors or "strict"
            written(stream_set_text(self._number, encoding, errors, LINE_FEED))
            self._encoding, self._errors = encoding, errors
        if line_buffering is not None:
            stream_set_buffering(self._number, word(1 if line_buffering else -1))

    def _binary(self, cls: Any) -> Any:
        layer = self._buffer
        if layer is None:
            layer = self._buffer = binary_layer(cls, self._number, self.name, self.mode + "b", None)
        return layer


class StandardInput(StandardStream):
    __module__ = "_io"
    __name__ = "TextIOWrapper"
    __message_name__ = "_io.TextIOWrapper"

    @property
    def buffer(self) -> BufferedReader:
        return self._binary(BufferedReader)


class StandardError(StandardStream):
    __module__ = "_io"
    __name__ = "TextIOWrapper"
    __message_name__ = "_io.TextIOWrapper"

    @property
    def buffer(self) -> BinaryStream:
        if stream_property(self._number, IS_UNBUFFERED) != 0:
            return self._binary(FileIO)
        return self._binary(BufferedWriter)


class StandardOutput(StandardError):
    """A class of its own, so that `print` knows it by its type."""

    __module__ = "_io"
    __name__ = "TextIOWrapper"
    __message_name__ = "_io.TextIOWrapper"

    def write(self, text: Any, /) -> int:
        text = checked(text, "write() argument")
        write_output(text, "", True)
        return len(text)
