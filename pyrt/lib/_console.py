"""`print` and `input`."""

import sys
from typing import Any

from _exceptions import raise_kind
from _format import to_str
from _intrinsics import (
    MISSING,
    RUNTIME_ERROR,
    TYPE_ERROR,
    Pending,
    extern,
    fail,
    has_method,
    is_exactly,
    is_fixed,
    type_name,
)
from _runtime import discard_pending
from _streams import STDERR, StandardError, StandardOutput, stream_write_text


@extern(raises=True)
def write_output(text: str, ending: str, is_last: bool) -> None: ...
@extern
def stream_promise_output() -> None:
    """Flush standard output by the time that anyone could tell."""


@extern
def stream_finish() -> bool: ...


def is_error_redirected() -> bool:
    """Statically false in a program that never assigns `sys.stderr`."""
    return not is_exactly(sys.stderr, StandardError)


def write_error(text: str) -> None:
    stream = sys.stderr
    if is_exactly(stream, StandardError):
        stream_write_text(STDERR, text)
    elif stream is not None:
        try:
            stream.write(text)
        except Pending:
            discard_pending()


def flush_all() -> bool:
    """False if a standard stream could not be written."""
    flushed_output, flushed_errors = _flush_replacement(sys.stdout), _flush_replacement(sys.stderr)
    return stream_finish() and flushed_errors and flushed_output


def flush_after_script() -> bool:
    """Only an error of the real standard output counts yet: `flush_all` meets the others again."""
    _flush_replacement(sys.stderr)
    _flush_replacement(sys.stdout)
    return stream_finish()


def _flush_replacement(stream: Any) -> bool:
    if stream is None or isinstance(stream, StandardError):
        return True
    if not hasattr(stream, "flush"):
        return False
    try:
        if not getattr(stream, "closed", False):
            stream.flush()
    except Pending:
        discard_pending()
        return False
    return True


def write_value(file: Any, value: Any, ending: str, is_last: bool) -> None:
    if is_exactly(file, StandardOutput):
        write_output(to_str(value), ending, is_last)
    else:
        write = file.write
        write(to_str(value))
        file.write(ending)


def write_values(file: Any, values: tuple, sep: str, end: str) -> None:
    if len(values) == 0:
        if is_exactly(file, StandardOutput):
            write_output("", end, True)
        else:
            file.write(end)
    elif not is_fixed(values):
        last = len(values) - 1
        for index in range(last + 1):
            write_value(file, values[index], end if index == last else sep, index == last)
    elif len(values) == 1:
        write_value(file, values[0], end, True)
    else:
        write_value(file, values[0], sep, False)
        write_values(file, values[1:], sep, end)


def print(*values: Any, sep: Any = None, end: Any = None, file: Any = None, flush: Any = MISSING) -> None:
    flushes = flush is not MISSING and bool(flush)
    if file is None:
        file = sys.stdout
        if file is None:
            return
    if sep is not None and not isinstance(sep, str):
        fail(TYPE_ERROR, f"sep must be None or a string, not {type_name(sep)}")
    if end is not None and not isinstance(end, str):
        fail(TYPE_ERROR, f"end must be None or a string, not {type_name(end)}")
    write_values(file, values, " " if sep is None else to_str(sep), "\n" if end is None else to_str(end))
    if flush is not MISSING and flushes:
        file.flush()


def input(prompt: Any = MISSING, /) -> str:
    source, output = sys.stdin, sys.stdout
    if source is None or output is None:
        fail(RUNTIME_ERROR, f"input(): lost sys.{'stdin' if source is None else 'stdout'}")
    if is_exactly(output, StandardOutput):
        if prompt is not MISSING:
            write_output(to_str(prompt), "", True)
        stream_promise_output()
    else:
        if prompt is not MISSING:
            output.write(to_str(prompt))
        if has_method(output, "flush"):
            output.flush()
    line = source.readline()
    if not isinstance(line, str):
        fail(TYPE_ERROR, "object.readline() returned non-string")
    if not line:
        raise_kind(EOFError, "EOF when reading a line")
    return line.removesuffix("\n")
