"""JSON."""

from typing import Any

from _intrinsics import TYPE_ERROR, fail, type_of
from _json_decoder import JSONDecodeError, JSONDecoder, detect_encoding
from _json_encoder import JSONEncoder

__all__ = ["JSONDecodeError", "JSONDecoder", "JSONEncoder", "dump", "dumps", "load", "loads"]


def dumps(obj: Any, *, cls: Any = None, **options: Any) -> str:
    return (JSONEncoder if cls is None else cls)(**options).encode(obj)


def dump(obj: Any, fp: Any, *, cls: Any = None, **options: Any) -> None:
    (JSONEncoder if cls is None else cls)(**options)._dump(obj, fp)


def loads(s: Any, *, cls: Any = None, **options: Any) -> Any:
    if isinstance(s, (bytes, bytearray)):
        s = s.decode(detect_encoding(s), "surrogatepass")
    elif not isinstance(s, str):
        fail(TYPE_ERROR, f"the JSON object must be str, bytes or bytearray, not {type_of(s).__name__}")
    elif s.startswith("\ufeff"):
        raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    return (JSONDecoder if cls is None else cls)(**options).decode(s)


def load(fp: Any, **options: Any) -> Any:
    return loads(fp.read(), **options)
