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
    has_method,
    inline,
    type_name,
    use_as_codec,
)
from _object import qualified_type
from _str import c_text


@extern
def str_encode(text: str, encoding: str, errors: str) -> str: ...
@extern
def bytes_decode(data: str, encoding: str, errors: str) -> str: ...


@inline
def require_native(encoding: Const, errors: Const) -> None:
    use_as_codec(encoding)
    use_as_codec(errors)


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


def decode_by_position(source: Any, encoding: Const, errors: Const = "strict") -> str:
    _check_position(encoding, "encoding")
    _check_position(errors, "errors")
    return decode_object(source, encoding, errors)


def _check_position(option: Any, name: str) -> None:
    if not isinstance(option, str):
        fail(TYPE_ERROR, f"str() argument '{name}' must be str, not {qualified_type(option)}")
    c_text(option, name)


def decode_object(source: Any, encoding: Const = MISSING, errors: Const = MISSING) -> str:
    """`str` with an encoding or an error handler."""
    require_native(encoding, errors)
    encoding = "utf-8" if encoding is MISSING else c_text(encoding, "str() argument 'encoding'")
    errors = "strict" if errors is MISSING else c_text(errors, "str() argument 'errors'")
    if source is MISSING:
        return ""
    if isinstance(source, str):
        fail(TYPE_ERROR, "decoding str is not supported")
    if not has_method(source, "_latin1"):
        fail(TYPE_ERROR, f"decoding to str: need a bytes-like object, {type_name(source)} found")
    return decode(source._latin1(), encoding, errors)
