"""Raises the `MemoryError` that the runtime's operations on strings and ints cannot, before they start.

The compiler adds these calls only to a program that could see that exception go by.
"""

from typing import Any

from _characters import is_ascii, length_of
from _int import int_bit_length
from _intrinsics import Const, Word, extern, inline, int_is_small, word, word_shr_unsigned


@extern(raises=True)
def require_room(size: Word) -> None: ...


@inline
def expect_room(operation: Const, args: tuple) -> None:
    if operation == "str_slice":
        size = (args[2] - args[1]) * _width(args[0])
    elif operation == "str_stride":
        size = args[3] * _width(args[0]) * 3
    else:
        size = _size(args) * _growth(operation)
    # Less than this comes from the runtime's reserve, if it must.
    if size > 65536:
        require_room(size)


@inline
def _growth(operation: Const) -> Word:
    """How many times its operands' size the result and its working copies can take."""
    if operation == "int_prefixed" or operation == "int_format_spec":
        return word(40)
    if operation == "str_encode" or operation == "bytes_decode" or operation == "bytes_repr":
        return word(12)
    if (
        operation == "bytes_hex"
        or operation == "json_quote"
        or operation == "str_ascii"
        or operation == "split"
    ):
        return word(8)
    return word(4)


@inline
def _width(text: str) -> Word:
    return word(1) if is_ascii(text) else word(4)


@inline
def _size(args: Any) -> Word:
    if len(args) == 0:
        return word(0)
    first, size = args[0], _size(args[1:])
    if isinstance(first, str):
        return size + length_of(first) * _width(first)
    if isinstance(first, int) and not isinstance(first, bool) and not int_is_small(first):
        return size + word_shr_unsigned(int_bit_length(first), 3)
    return size
