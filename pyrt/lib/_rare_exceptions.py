"""The builtin exception classes that few programs name."""

from typing import Any, NoReturn

from _intrinsics import unsupported


class BufferError(Exception): ...


class EOFError(Exception): ...


class FloatingPointError(ArithmeticError): ...


class ReferenceError(Exception): ...


class SystemError(Exception): ...


class ImportError(Exception):
    __unsupported__ = "name_from"

    def __setup__(self) -> None:
        self.msg = None
        self.name = None
        self.path = None

    def __init__(self, /, *args: Any, name: Any = None, path: Any = None) -> None:
        super().__init__(*args)
        self.msg = args[0] if len(args) == 1 else None
        self.name = name
        self.path = path

    def __str__(self) -> str:
        message = self.msg
        return message if type(message) is str else super().__str__()


class ModuleNotFoundError(ImportError): ...


class SyntaxError(Exception):
    __unsupported__ = "filename lineno offset text end_lineno end_offset print_file_and_line"

    def __setup__(self) -> None:
        self.msg = None

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        if len(args) == 2:
            unsupported("a SyntaxError with a position")
        super().__init__(*args, **kwargs)
        if len(args) > 0:
            self.msg = args[0]

    def __str__(self) -> str:
        return str(self.msg)


class IndentationError(SyntaxError): ...


class TabError(IndentationError): ...


class Warning(Exception): ...


class BytesWarning(Warning): ...


class DeprecationWarning(Warning): ...


class EncodingWarning(Warning): ...


class FutureWarning(Warning): ...


class ImportWarning(Warning): ...


class PendingDeprecationWarning(Warning): ...


class ResourceWarning(Warning): ...


class RuntimeWarning(Warning): ...


class SyntaxWarning(Warning): ...


class UnicodeWarning(Warning): ...


class UserWarning(Warning): ...


def exit(code: Any = None) -> NoReturn:
    raise SystemExit(code)
