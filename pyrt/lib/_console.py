"""`print` and `input`."""

import sys
from typing import Any

from _exceptions import raise_kind
from _format import to_str
from _intrinsics import (
    MISSING,
    RUNTIME_ERROR,
    TYPE_ERROR,
    extern,
    fail,
    has_method,
    is_exactly,
    is_fixed,
    type_name,
)
from _streams import STDERR, StandardOutput, stream_write_text


@extern(raises=True)
def write_output(text: str, ending: str, is_last: bool) -> None: ...
@extern
def stream_promise_output() -> None:
    """Flush standard output by the time that anyone could tell."""


@extern
def stream_finish() -> bool: ...


def write_error(text: str) -> None:
    stream_write_text(STDERR, text)


def flush_all() -> bool:
    """False, once that has been reported, if standard output could not be written."""
    return stream_finish()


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
    write_values(file, values, " " if sep is None else sep, "\n" if end is None else end)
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
