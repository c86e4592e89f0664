"""Where each builtin is defined."""

from _aggregates import all, any, max, min, sum
from _awaiting import aiter, anext
from _bytearray import bytearray
from _bytes import bytes
from _characters import chr, ord
from _complex import complex
from _console import input, print
from _descriptors import classmethod, property, staticmethod
from _dict import dict
from _exception_groups import BaseExceptionGroup, ExceptionGroup
from _exceptions import (
    ArithmeticError,
    AssertionError,
    AttributeError,
    BaseException,
    Exception,
    GeneratorExit,
    IndexError,
    KeyboardInterrupt,
    KeyError,
    LookupError,
    MemoryError,
    NameError,
    NotImplementedError,
    OverflowError,
    RecursionError,
    RuntimeError,
    StopAsyncIteration,
    StopIteration,
    SystemExit,
    TypeError,
    UnboundLocalError,
    ValueError,
    ZeroDivisionError,
)
from _files import open
from _float import float
from _format import ascii, format, repr
from _hashing import hash
from _int import bool, int
from _intrinsics import delattr, getattr, hasattr, isinstance, issubclass, len, setattr
from _iteration import iter, next
from _iterators import enumerate, filter, map, reversed, zip
from _list import list
from _numbers import abs, bin, divmod, hex, oct, pow, round
from _object import callable, id, object, type
from _os_errors import (
    BlockingIOError,
    BrokenPipeError,
    ChildProcessError,
    ConnectionAbortedError,
    ConnectionError,
    ConnectionRefusedError,
    ConnectionResetError,
    FileExistsError,
    FileNotFoundError,
    InterruptedError,
    IsADirectoryError,
    NotADirectoryError,
    OSError,
    PermissionError,
    ProcessLookupError,
    TimeoutError,
)
from _os_errors import OSError as EnvironmentError
from _os_errors import OSError as IOError
from _range import range
from _rare_exceptions import (
    BufferError,
    BytesWarning,
    DeprecationWarning,
    EncodingWarning,
    EOFError,
    FloatingPointError,
    FutureWarning,
    ImportError,
    ImportWarning,
    IndentationError,
    ModuleNotFoundError,
    PendingDeprecationWarning,
    ReferenceError,
    ResourceWarning,
    RuntimeWarning,
    SyntaxError,
    SyntaxWarning,
    SystemError,
    TabError,
    UnicodeWarning,
    UserWarning,
    Warning,
    exit,
)
from _rare_exceptions import exit as quit
from _reflection import vars
from _set import frozenset, set
from _slice import slice
from _sort import sorted
from _str import str
from _tuple import tuple
from _unicode_errors import UnicodeDecodeError, UnicodeEncodeError, UnicodeError, UnicodeTranslateError
