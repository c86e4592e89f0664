"""Importing CPython's modules in a mixed executable, and what their common functions are known to do."""

import sys
from typing import Any

from _crossing import (
    ALL_LEVELS,
    FLOAT,
    FRAMED,
    FUNCTION,
    INT,
    ONLY_LISTS,
    OTHER,
    dynamic_drop,
    dynamic_kind,
    dynamic_pop_float,
    dynamic_pop_int,
    read_attribute,
    run,
    run_method,
    take,
    take_as,
    take_bytes,
    take_text,
    take_truth,
    take_tuple,
)
from _dynamic import dynamic
from _dynamic_csv import csv_module
from _dynamic_re import re_module
from _intrinsics import (
    PYTHON_MINOR,
    Const,
    fresh,
    inline,
    is_dynamic,
    is_exactly,
    is_fixed,
    is_keywords,
    is_listed,
    is_uniform,
    keyword_items,
    unsupported,
)
from _streams import StandardError, StandardOutput

PRINTERS = "argparse calendar numpy pprint xml zipfile"


@fresh
@inline
def import_module(statement: str, name: Const, package: Const) -> Any:
    """Runs an import statement, and gives the module of this name."""
    if not is_uniform(sys.stderr, StandardError):
        unsupported("replacing `sys.stderr`, to which CPython's modules may write,")
    if is_listed(package, PRINTERS) and not is_uniform(sys.stdout, StandardOutput):
        unsupported("replacing `sys.stdout`, to which this module may write,")
    run("run_import", statement, name)
    if name == "re":
        return take_as(re_module)
    if name == "csv":
        return take_as(csv_module)
    if name == "decimal":
        return take_as(decimal_module)
    if is_listed(name, "base64 binascii bz2 gzip hashlib hmac lzma os secrets struct zlib"):
        return take_as(bytes_module)
    if is_listed(package, "difflib numpy pprint shlex urllib"):
        return take_as(reading_module)
    return take_as(dynamic_module)


class dynamic_module(dynamic):
    def _set_attribute(self, name: str, value: Any) -> None:
        unsupported("changing one of CPython's modules")

    def _delete_attribute(self, name: str) -> None:
        unsupported("changing one of CPython's modules")


@fresh
@inline
def _call_directly(owner: Any, name: Const, args: Any, kwargs: Any, levels: Const, take_result: Any) -> Any:
    """A function that the owner `_knows` needs no frame, and has a result of a known kind."""
    if not owner._knows(name):
        return dynamic._call(owner, name, args, kwargs)
    run_method(owner, name, args, kwargs, levels, FUNCTION)
    return take_result(name)


@fresh
@inline
def _take_decimal(name: Const) -> Any:
    return take_as(decimal_number)


class decimal_module(dynamic_module):
    @inline
    def _knows(self, name: Const) -> bool:
        return is_listed(name, "Decimal")

    @fresh
    def _call(self, name: Const, args: Any, kwargs: Any) -> Any:
        return _call_directly(self, name, args, kwargs, ALL_LEVELS, _take_decimal)


class decimal_number(dynamic):
    @inline
    def _knows(self, name: Const) -> bool:
        return is_listed(name, "copy_abs exp ln log10 normalize quantize scaleb sqrt to_integral_value")

    @fresh
    def _call(self, name: Const, args: Any, kwargs: Any) -> Any:
        return _call_directly(self, name, args, kwargs, 0, _take_decimal)


GIVING_BYTES = (
    "a2b_base64 a2b_hex a85decode a85encode b16decode b16encode b2a_base64 b2a_hex b32decode b32encode "
    "b64decode b64encode b85decode b85encode compress decompress digest hexlify pack pbkdf2_hmac token_bytes "
    "unhexlify urandom urlsafe_b64decode urlsafe_b64encode"
)
GIVING_INTS = "adler32 calcsize crc32"
GIVING_HASHERS = "blake2b blake2s md5 new sha1 sha224 sha256 sha384 sha3_256 sha3_512 sha512"
GIVING_TUPLES = "unpack unpack_from"


class bytes_module(dynamic_module):
    """These modules agree on what each name means. None of the functions keeps or changes a `bytearray`."""

    @inline
    def _knows(self, name: Const) -> bool:
        return (
            is_listed(name, GIVING_BYTES)
            or is_listed(name, GIVING_INTS)
            or is_listed(name, GIVING_HASHERS)
            or is_listed(name, GIVING_TUPLES)
            or is_listed(name, "Struct")
        )

    @fresh
    def _call(self, name: Const, args: Any, kwargs: Any) -> Any:
        return _call_directly(self, name, args, kwargs, 1, _take_from_bytes_function)


class bytes_tool(dynamic):
    """A hasher or a `Struct`."""

    @inline
    def _knows(self, name: Const) -> bool:
        return is_listed(name, "digest hexdigest pack unpack unpack_from update")

    @fresh
    def _call(self, name: Const, args: Any, kwargs: Any) -> Any:
        return _call_directly(self, name, args, kwargs, 1, _take_from_bytes_function)


@fresh
@inline
def _take_from_bytes_function(name: Const) -> Any:
    if is_listed(name, GIVING_BYTES):
        return take_bytes()
    if is_listed(name, GIVING_INTS):
        return dynamic_pop_int()
    if is_listed(name, GIVING_TUPLES):
        return take_tuple(_take_field)
    if name == "hexdigest":
        return take_text()
    if name == "update":
        return dynamic_drop()
    return take_as(bytes_tool)


def _take_field() -> Any:
    kind = dynamic_kind()
    if kind == INT:
        return dynamic_pop_int()
    if kind == FLOAT:
        return dynamic_pop_float()
    if kind != OTHER:
        return take_truth()
    if PYTHON_MINOR < 14:
        return take_bytes()
    value = take_as(dynamic)
    if isinstance(value, complex):
        return complex(float(value.real), float(value.imag))
    run("builtins.bytes", value)
    return take_bytes()


READING_FUNCTIONS = (
    "get_close_matches join pformat pp pprint urlencode "
    "abs all allclose any append arange argmax argmin argsort array array_equal asarray average bincount "
    "choice clip column_stack concatenate convolve corrcoef cos cov cross cumprod cumsum det diag diff dot eig "
    "empty exp histogram hstack inner interp inv isin log matmul max maximum mean median min minimum norm "
    "ones outer percentile permutation polyfit polyval prod quantile repeat reshape roots round searchsorted sin "
    "solve sort sqrt stack std sum tile unique var vstack where zeros"
)


class reading_module(dynamic_module):
    """These modules agree that functions of these names neither keep nor change their arguments."""

    @inline
    def _knows(self, name: Const) -> bool:
        return is_listed(name, READING_FUNCTIONS)

    @fresh
    @inline
    def _attribute(self, name: Const) -> Any:
        if not is_listed(name, "linalg parse random"):
            return dynamic._attribute(self, name)
        read_attribute(self, name)
        return take_as(reading_module)

    @fresh
    def _call(self, name: Const, args: Any, kwargs: Any) -> Any:
        if not self._knows(name):
            return dynamic._call(self, name, args, kwargs)
        if is_listed(name, "pformat pp pprint urlencode"):
            run_method(self, name, args, kwargs, ALL_LEVELS, FRAMED)
        elif _may_ask_for_objects(args[1:], kwargs) or is_listed(name, "array asarray") and len(args) > 1:
            run_method(self, name, args, kwargs, 1, FRAMED)
        else:
            # An array would keep a dict, as one of its items.
            run_method(self, name, args, kwargs, ONLY_LISTS, FRAMED)
        return take()


@inline
def _may_ask_for_objects(args: Any, kwargs: Any) -> bool:
    """An array of objects keeps the inner lists of a ragged one."""
    if not is_fixed(args) or not is_keywords(kwargs):
        return True
    return _has_object_type(args) or _names_object_type(keyword_items(kwargs))


def _is_object_type(value: Any) -> bool:
    return not is_dynamic(value) and (value is object or is_exactly(value, str))


def _has_object_type(values: Any) -> bool:
    if len(values) == 0:
        return False
    return _is_object_type(values[0]) or _has_object_type(values[1:])


def _names_object_type(pairs: Any) -> bool:
    if len(pairs) == 0:
        return False
    if is_listed(pairs[0][0], "dtype"):
        return is_dynamic(pairs[0][1]) or _is_object_type(pairs[0][1])
    return _names_object_type(pairs[1:])
