"""Encoding and decoding."""

from typing import Any

from _failure import (
    DECODING,
    ENCODING,
    failure_kind,
    raise_decode_failure,
    raise_encode_failure,
    raise_lookup_failure,
)
from _intrinsics import (
    MISSING,
    TYPE_ERROR,
    Const,
    extern,
    fail,
    is_literal,
    spells_other_codecs,
    type_name,
    unsupported,
)
from _str import checked


@extern
def str_encode(text: str, encoding: str, errors: str) -> str: ...
@extern
def bytes_decode(data: str, encoding: str, errors: str) -> str: ...


def is_among(name: Const, names: tuple) -> bool:
    return len(names) > 0 and (name == names[0] or is_among(name, names[1:]))


def is_native(name: Const) -> bool:
    """Static for a literal."""
    return (
        is_among(name, ("utf-8", "utf8", "UTF-8", "UTF8", "utf_8", "ascii", "ASCII", "us-ascii"))
        or is_among(
            name, ("latin-1", "latin1", "latin_1", "Latin-1", "iso-8859-1", "ISO-8859-1", "utf-8-sig")
        )
        or is_among(name, ("utf-16", "utf16", "UTF-16", "utf-16-le", "utf-16le", "utf-16-be", "utf-16be"))
        or is_among(name, ("utf-32", "utf32", "UTF-32", "utf-32-le", "utf-32le", "utf-32-be", "utf-32be"))
    )


def require_native(encoding: Const, errors: Const) -> None:
    """Refuse the literals that only CPython may know, so that the program does not stop at them."""
    if isinstance(encoding, str) and is_literal(encoding) and not is_native(encoding):
        unsupported("this encoding")
    if is_literal(errors) and errors == "namereplace":
        unsupported("this error handler")
    if spells_other_codecs() and (_is_computed(encoding) or _is_computed(errors)):
        unsupported("a computed encoding, in a program that names one with no native version,")


def _is_computed(name: Const) -> bool:
    return isinstance(name, str) and not is_literal(name)


def str_bytes(text: str, encoding: str, errors: str) -> str:
    data = str_encode(text, encoding, errors)
    if not data and failure_kind() != 0:
        if failure_kind() == ENCODING:
            raise_encode_failure()
        raise_lookup_failure()
    return data


def decode(data: str, encoding: str, errors: str) -> str:
    text = bytes_decode(data, encoding, errors)
    if not text and failure_kind() != 0:
        if failure_kind() == DECODING:
            raise_decode_failure()
        raise_lookup_failure()
    return text


def decode_object(source: Any, encoding: Any, errors: Any) -> str:
    """`str` with an encoding or an error handler."""
    encoding = "utf-8" if encoding is MISSING else checked(encoding, "str() argument 'encoding'")
    errors = "strict" if errors is MISSING else checked(errors, "str() argument 'errors'")
    if source is MISSING:
        return ""
    if isinstance(source, str):
        fail(TYPE_ERROR, "decoding str is not supported")
    if not isinstance(source, (bytes, bytearray)):
        fail(TYPE_ERROR, f"decoding to str: need a bytes-like object, {type_name(source)} found")
    return decode(source._latin1(), encoding, errors)
