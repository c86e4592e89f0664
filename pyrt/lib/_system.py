"""The functions and records of `sys`."""

from typing import Any, NoReturn

from _crossing import tell
from _exceptions import raise_with_value
from _intrinsics import (
    PYTHON_MINOR,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    extern,
    fail,
    is_exactly,
    is_fixed,
    is_mixed,
    small_to_int,
    type_name,
    unsupported,
)
from _runtime import recursion_limit, set_recursion_limit
from _str import checked
from _streams import stream_codec_name
from _text_operations import to_c_int


@extern
def os_arguments() -> str:
    """Each is followed by a null character."""


def arguments() -> list[str]:
    words = os_arguments().split("\0")
    words.pop()
    return words


def exit(status: Any = None, /) -> NoReturn:
    raise_with_value(SystemExit, status)


def getdefaultencoding() -> str:
    return "utf-8"


def getrecursionlimit() -> int:
    return small_to_int(recursion_limit())


def setrecursionlimit(limit: Any, /) -> None:
    depth = to_c_int(limit)
    if depth < 1:
        fail(VALUE_ERROR, "recursion limit must be greater or equal than 1")
    set_recursion_limit(depth)
    if is_mixed():
        tell("allow_depth", small_to_int(depth))


INTERNED = {}


def intern(string: Any, /) -> str:
    text = checked(string, "intern() argument")
    if not is_exactly(string, str):
        fail(TYPE_ERROR, f"can't intern {type_name(string)}")
    return INTERNED.setdefault(text, text)


class FloatInfo:
    __name__ = "float_info"
    __message_name__ = "sys.float_info"
    __module__ = "sys"
    __unsupported__ = (
        "__add__ __class_getitem__ __contains__ __eq__ __ge__ __getitem__ __getnewargs__ __gt__ __hash__ __iter__ "
        "__le__ __len__ __lt__ __match_args__ __mro__ __mul__ __replace__ __repr__ __reversed__ __rmul__ __str__ "
        "count index n_fields n_sequence_fields n_unnamed_fields"
    )
    max = 1.7976931348623157e308
    max_exp = 1024
    max_10_exp = 308
    min = 2.2250738585072014e-308
    min_exp = -1021
    min_10_exp = -307
    dig = 15
    mant_dig = 53
    epsilon = 2.220446049250313e-16
    radix = 2
    rounds = 1


class VersionInfo:
    """Only the first two parts are known."""

    __name__ = "version_info"
    __message_name__ = "sys.version_info"
    __module__ = "sys"
    __unsupported__ = (
        "__add__ __class_getitem__ __contains__ __eq__ __getnewargs__ __hash__ __iter__ __len__ __match_args__ "
        "__mro__ __mul__ __ne__ __replace__ __repr__ __reversed__ __rmul__ __str__ count index micro n_fields "
        "n_sequence_fields n_unnamed_fields releaselevel serial"
    )
    major = 3
    minor = PYTHON_MINOR

    def __copy__(self) -> Any:
        unsupported("copying sys.version_info")

    def __deepcopy__(self, memo: Any) -> Any:
        return self.__copy__()

    def __getitem__(self, index: Const, /) -> int:
        if index != 0 and index != 1:
            unsupported("this part of sys.version_info")
        return 3 if index == 0 else PYTHON_MINOR

    def __getslice__(self, lower: Const, upper: Const, step: Any) -> tuple:
        if upper is None or upper < 0 or upper > 2 or step is not None or lower is not None and lower < 0:
            unsupported("this part of sys.version_info")
        return (3, PYTHON_MINOR)[lower:upper]

    def __ge__(self, other: Any, /) -> Any:
        if not isinstance(other, (tuple, VersionInfo)):
            return NotImplemented
        if not is_fixed(other) or len(other) > 2:
            unsupported("a comparison that may depend on the micro version of Python")
        return (3, PYTHON_MINOR) >= other

    def __lt__(self, other: Any, /) -> Any:
        return not self >= other if isinstance(other, (tuple, VersionInfo)) else NotImplemented

    # It is longer than what it is compared with, so never equal.
    def __gt__(self, other: Any, /) -> Any:
        return self.__ge__(other)

    def __le__(self, other: Any, /) -> Any:
        return self.__lt__(other)


def getfilesystemencoding() -> str:
    return stream_codec_name(False)
