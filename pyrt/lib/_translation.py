"""`str.translate` and `str.maketrans`."""

from typing import Any

from _byte_strings import bytes_translate
from _intrinsics import MISSING, TYPE_ERROR, VALUE_ERROR, Pending, fail, is_exactly, plain
from _raising import swallow_only
from _str import checked
from _text import str_build, str_finish
from _versions import MAKETRANS_DROPS_A_SPACE

ASCII = bytes(range(0x80))


def look_up(table: Any, point: int) -> Any:
    if is_exactly(table, dict):
        return table.get(point, MISSING)
    try:
        return table[point]
    except Pending:
        swallow_only(LookupError)
        return MISSING


def translate_ascii(text: str, table: dict) -> str | None:
    """All at once, unless some ASCII character becomes more or other than one."""
    mapping, deleted = bytearray(ASCII), ""
    for key, value in table.items():
        if not is_exactly(key, int):
            return None
        if not 0 <= key < 0x80:
            continue
        point = ord(value) if is_exactly(value, str) and len(value) == 1 else value
        if point is None:
            deleted += chr(key)
        elif is_exactly(point, int) and 0 <= point < 0x80:
            mapping[key] = point
        else:
            return None
    return bytes_translate(text, mapping._latin1(), deleted)


def translate(text: str, table: Any) -> str:
    if is_exactly(table, dict) and len(text) > len(table) + 16 and text.isascii():
        whole = translate_ascii(text, table)
        if whole is not None:
            return whole
    result = ""
    for character in text:
        replacement = look_up(table, ord(character))
        if replacement is MISSING:
            result = str_build(result, character)
        elif isinstance(replacement, str):
            result = str_build(result, replacement)
        elif isinstance(replacement, int):
            if not 0 <= replacement < 0x110000:
                fail(VALUE_ERROR, "character mapping must be in range(0x110000)")
            result = str_build(result, chr(replacement))
        elif replacement is not None:
            fail(TYPE_ERROR, "character mapping must return integer, None or str")
    return str_finish(result)


def make_table(table: dict, source: Any, target: Any, deleted: Any) -> None:
    if target is MISSING:
        copy_table(table, source)
        return
    target = checked(target, "maketrans() argument 2")
    if deleted is not MISSING:
        deleted = checked(deleted, "maketrans() argument 3")
    if not isinstance(source, str):
        fail(TYPE_ERROR, "first maketrans argument must be a string if there is a second argument")
    if len(plain(source)) != len(target):
        fail(VALUE_ERROR, "the first two maketrans arguments must have equal length")
    for index in range(len(target)):
        table[ord(plain(source)[index])] = ord(target[index])
    if deleted is not MISSING:
        for character in deleted:
            table[ord(character)] = None


def copy_table(table: dict, source: Any) -> None:
    if not is_exactly(source, dict):
        fail(TYPE_ERROR, "if you give only one argument to maketrans it must be a dict")
    gap = "" if MAKETRANS_DROPS_A_SPACE else " "
    for key, value in source.items():
        if isinstance(key, str):
            if len(plain(key)) != 1:
                fail(VALUE_ERROR, f"string keys in translate{gap}table must be of length 1")
            table[ord(key)] = value
        elif isinstance(key, int):
            table[key] = value
        else:
            fail(TYPE_ERROR, f"keys in translate table must{gap}be strings or integers")
