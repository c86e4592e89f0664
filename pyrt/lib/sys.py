"""The interpreter's state, as far as a compiled program has one."""

from typing import Any

from _numbers import get_int_max_str_digits, set_int_max_str_digits
from _raising import exc_info, exception
from _streams import STDERR, STDIN, STDOUT, StandardError, StandardInput, StandardOutput
from _system import (
    FloatInfo,
    VersionInfo,
    arguments,
    exit,
    getdefaultencoding,
    getfilesystemencoding,
    getrecursionlimit,
    intern,
    setrecursionlimit,
)

__all__ = [
    "__stderr__",
    "__stdin__",
    "__stdout__",
    "argv",
    "byteorder",
    "exc_info",
    "exception",
    "exit",
    "float_info",
    "get_int_max_str_digits",
    "getdefaultencoding",
    "getfilesystemencoding",
    "getrecursionlimit",
    "intern",
    "maxsize",
    "maxunicode",
    "platform",
    "set_int_max_str_digits",
    "setrecursionlimit",
    "stderr",
    "stdin",
    "stdout",
    "version_info",
]

byteorder = "little"
maxsize = 0x7FFFFFFFFFFFFFFF
maxunicode = 0x10FFFF
platform = "linux"

argv = arguments()
float_info = FloatInfo()
version_info = VersionInfo()

__stdin__ = StandardInput(STDIN)
__stdout__ = StandardOutput(STDOUT)
__stderr__ = StandardError(STDERR)


def _initial(stream: Any) -> Any:
    """Makes a variable of what would be an alias."""
    return stream


stdin = _initial(__stdin__)
stdout = _initial(__stdout__)
stderr = _initial(__stderr__)
