"""`template % values`, for `str` and for `bytes`. The runtime parses, and says what it wants next."""

from typing import Any

from _bytes import from_latin1
from _characters import character, length_of
from _format import str_ascii, to_str
from _intrinsics import (
    OVERFLOW_ERROR,
    TYPE_ERROR,
    Const,
    Handle,
    Word,
    extern,
    fail,
    has_method,
    int_clamp,
    is_fixed,
    plain,
    type_name,
    word_lt_unsigned,
)
from _numbers import to_float, to_index
from _object import qualified_type
from _sequences import takes_keys
from _text_operations import is_index
from _versions import PERCENT_C_NAMES_TYPE

END = -1
KEY = -2
STAR = -3


@extern
def percent_start(template: str) -> Handle: ...
@extern(raises=True)
def percent_next(state: Handle) -> Word:
    """One of the requests above, or the letter of a conversion."""


@extern(raises=True)
def percent_key(state: Handle) -> str: ...
@extern(raises=True)
def percent_star(state: Handle, value: Word) -> None: ...
@extern
def percent_text(state: Handle, text: str) -> None: ...
@extern(raises=True)
def percent_int(state: Handle, value: int) -> None: ...
@extern(raises=True)
def percent_float(state: Handle, value: float) -> None: ...
@extern(raises=True)
def percent_unknown(state: Handle, is_bytes: bool) -> None: ...
@extern
def percent_result(state: Handle) -> str: ...


def percent(template: str, values: Any, is_bytes: Const) -> str:
    state = percent_start(template)
    if isinstance(values, tuple):
        supply_all(state, plain(values), is_bytes)
    elif is_mapping(values, is_bytes):
        supply_mapping(state, values, is_bytes)
        return percent_result(state)
    else:
        supply(state, values, is_bytes)
    finish(state)
    return percent_result(state)


def is_mapping(values: Any, is_bytes: Const) -> bool:
    if isinstance(values, str) or is_bytes and isinstance(values, (bytes, bytearray)):
        return False
    return takes_keys(values)


def finish(state: Handle) -> None:
    wanted = percent_next(state)
    if wanted != END:
        fail(
            TYPE_ERROR,
            "format requires a mapping" if wanted == KEY else "not enough arguments for format string",
        )


def supply_all(state: Handle, values: tuple, is_bytes: Const) -> None:
    if not is_fixed(values):
        for value in values:
            supply(state, value, is_bytes)
    elif len(values) > 0:
        supply(state, values[0], is_bytes)
        supply_all(state, values[1:], is_bytes)


def supply(state: Handle, value: Any, is_bytes: Const) -> None:
    wanted = percent_next(state)
    if wanted == END:
        fail(TYPE_ERROR, f"not all arguments converted during {'bytes' if is_bytes else 'string'} formatting")
    if wanted == KEY:
        fail(TYPE_ERROR, "format requires a mapping")
    convert(state, wanted, value, is_bytes)


def supply_mapping(state: Handle, mapping: Any, is_bytes: Const) -> None:
    wanted = percent_next(state)
    if wanted != END and wanted != KEY:
        convert(state, wanted, mapping, is_bytes)
        wanted = percent_next(state)
    while wanted == KEY:
        key = percent_key(state)
        supply(state, mapping[from_latin1(key) if is_bytes else key], is_bytes)
        wanted = percent_next(state)
    if wanted != END:
        fail(TYPE_ERROR, "not enough arguments for format string")


def convert(state: Handle, wanted: Word, value: Any, is_bytes: Const) -> None:
    if wanted == STAR:
        if not isinstance(value, int):
            fail(TYPE_ERROR, "* wants int")
        percent_star(state, int_clamp(value))
        return
    code = character(wanted)
    if code == "s" or is_bytes and code == "b":
        percent_text(state, as_bytes(value) if is_bytes else to_str(value))
    elif code in "diuxXo":
        percent_int(state, as_integer(value, code, is_bytes))
    elif code in "fgeFGE":
        percent_float(state, as_float(value, is_bytes))
    elif code == "r" or code == "a":
        text = repr(value)
        percent_text(state, str_ascii(text) if is_bytes or code == "a" else text)
    elif code == "c":
        percent_text(state, as_byte(value) if is_bytes else as_character(value))
    else:
        percent_unknown(state, is_bytes)


def as_bytes(value: Any) -> str:
    if isinstance(value, (bytes, bytearray)) or has_method(value, "_latin1"):
        return value._latin1()
    if not has_method(value, "__bytes__"):
        wanted = "a bytes-like object, or an object that implements __bytes__"
        fail(TYPE_ERROR, f"%b requires {wanted}, not '{type_name(value)}'")
    return bytes(value)._latin1()


def as_integer(value: Any, code: str, is_bytes: Const) -> int:
    if isinstance(value, int):
        return plain(value)
    is_decimal = code in "diu"
    if has_method(value, "__int__") and is_decimal:
        return int(value)
    if is_index(value):
        return to_index(value)
    if is_bytes and code == "i":
        code = "d"
    wanted = "a real number" if is_decimal else "an integer"
    fail(TYPE_ERROR, f"%{code} format: {wanted} is required, not {type_name(value)}")


def as_float(value: Any, is_bytes: Const) -> float:
    if is_bytes and not has_method(value, "__float__") and not is_index(value):
        fail(TYPE_ERROR, f"float argument required, not {type_name(value)}")
    return to_float(value)


def as_character(value: Any) -> str:
    found = qualified_type(value)
    if isinstance(value, str):
        if length_of(plain(value)) == 1:
            return plain(value)
        if PERCENT_C_NAMES_TYPE:
            found = f"a string of length {len(plain(value))}"
    elif is_index(value):
        point = int_clamp(to_index(value))
        if not word_lt_unsigned(point, 0x110000):
            fail(OVERFLOW_ERROR, "%c arg not in range(0x110000)")
        return character(point)
    if PERCENT_C_NAMES_TYPE:
        fail(TYPE_ERROR, f"%c requires an int or a unicode character, not {found}")
    fail(TYPE_ERROR, "%c requires int or char")


def as_byte(value: Any) -> str:
    found = qualified_type(value)
    if isinstance(value, (bytes, bytearray)):
        if len(value) == 1:
            return value._latin1()
        found = f"a {'bytes' if isinstance(value, bytes) else 'bytearray'} object of length {len(value)}"
    elif is_index(value):
        point = int_clamp(to_index(value))
        if not word_lt_unsigned(point, 0x100):
            fail(OVERFLOW_ERROR, "%c arg not in range(256)")
        return character(point)
    detail = f", not {found}" if PERCENT_C_NAMES_TYPE else ""
    fail(TYPE_ERROR, f"%c requires an integer in range(256) or a single byte{detail}")
