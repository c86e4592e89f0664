"""Runs inside an extension module, to remake an exception that left native code too late to start over."""

from __future__ import annotations

import builtins
import sys
from types import CodeType, FunctionType, TracebackType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .loader import NATIVE_FRAME, PRELUDE_LINES, SERVER, make_exchange  # noqa: TC004 (it runs in their scope)

SUSPENDED = (lambda: (yield)).__code__


def refuse(*_: object) -> Any:
    raise RuntimeError("this exception's `obj` existed only in code that pycc compiled, and cannot be used")


class NativeObject:
    """The `obj` of an `AttributeError` about an object that only native code had.

    It has that one's `dir`, from which CPython suggests a name. Any other answer could be wrong, so it gives none.
    """

    def __init__(self, names: list[str]) -> None:
        object.__setattr__(self, "names", names)

    def __getattribute__(self, name: str) -> Any:
        return object.__getattribute__(self, name) if name == "__dir__" else refuse()

    def __dir__(self) -> Any:
        return object.__getattribute__(self, "names")

    __setattr__ = __eq__ = __hash__ = __bool__ = __repr__ = refuse


def nested_code(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield constant
            yield from nested_code(constant)


class Remaker:
    def __init__(self, namespace: dict[str, Any], code: CodeType, description: dict[str, Any]) -> None:
        self.namespace = namespace
        self.code = code
        self.description = description

    def remake(self, records: Any, original: BaseException | None, is_stood_for: bool) -> BaseException:
        """The records are those of `give_exception` in the library: first the one raised, then its chain.

        `original` is the last that CPython raised during the call. Native code raised either one like it, or one
        that only stood for it.
        """
        if original is not None and type(records) is str:
            return original.with_traceback(self.traceback(records, original.__traceback__))
        if type(records) is list:
            records = make_exchange(self.namespace, self.description["exchange"]).copy(records)
        errors = [self.instance(*record[:4]) for record in records]
        for index, error in enumerate(errors if original is not None else []):
            is_like = isinstance(original, type(error)) and error.args == original.args
            if original is not None and (type(error) is KeyboardInterrupt if is_stood_for else is_like):
                errors[index], original = original, None
        for error, (*_, trace, cause, context, suppress) in zip(errors, records, strict=True):
            error.__traceback__ = self.traceback(trace, error.__traceback__, type(error) is NameError)
            if cause is not None:
                error.__cause__ = errors[cause]
            if error.__context__ in (None, sys.exception()):
                error.__context__ = sys.exception() if context is None else errors[context]
            error.__suppress_context__ |= suppress
        return original if is_stood_for and original is not None else errors[0]

    def instance(self, module: str, name: str, args: tuple[object, ...], fields: Any) -> BaseException:
        is_own = module == self.namespace["__name__"]
        cls = self.namespace[name] if is_own else getattr(sys.modules[module], name)
        builtin: Any = next(base for base in cls.__mro__ if base.__module__ == "builtins")
        error: BaseException = builtin.__new__(cls, *args)
        builtin.__init__(error, *args)
        for field, value in zip(fields[::2], fields[1::2], strict=True):
            if not isinstance(getattr(cls, field, None), property):
                BaseException.__setattr__(error, field, value)
        if type(error) is NameError:
            match str(error).split("'"):
                case ["name " | "cannot access free variable ", missing, _]:
                    error.name = missing
        elif type(error) is AttributeError and error.name is not None:
            error.obj = self.owner(str(error))
        return error

    def owner(self, message: str) -> object:
        """The object that lacked an attribute."""
        match message.split("'"):
            case ["module ", name, *_]:
                return sys.modules.get(name)
            case ["type object ", name, *_] if (cls := self.find_class(name)) is not object:
                return cls
            case ["", "NoneType", *_]:
                return None
            case [_, name, *_]:
                cls, fields = self.find_class(name), self.description["fields"]
                names = {
                    each for base in cls.__mro__ for each in [*vars(base), *fields.get(base.__name__, ())]
                }
                return NativeObject(sorted(names))
        return NativeObject([])

    def find_class(self, name: str) -> type:
        module, _, name = name.rpartition(".")
        owners = [sys.modules.get(each) for each in (module, *self.description["library_modules"])]
        found = [self.namespace.get(name), *(getattr(each, name, None) for each in (builtins, *owners))]
        return next((each for each in found if isinstance(each, type)), object)

    def traceback(self, text: str, inner: TracebackType | None, needs_names: bool = False) -> Any:
        """The text has the native frames, innermost first."""
        for line in text.split("\n"):
            place, _, function = line.rpartition(", in ")
            if line.startswith('  File "') and SERVER not in place:
                number = int(place.rpartition(" ")[2]) - PRELUDE_LINES
                names = self.variables(function, number) if needs_names and inner is None else ()
                inner = TracebackType(inner, self.frame(function, number, names), -1, number)
        return inner

    def variables(self, function: str, line: int) -> tuple[str, ...]:
        around = [each for each in nested_code(self.code) if each.co_firstlineno <= line]
        names = [each.co_varnames for each in around if each.co_name == function]
        return tuple(filter(str.isidentifier, names[-1])) if names else ()

    def frame(self, function: str, line: int, names: tuple[str, ...]) -> Any:
        """A generator's frame needs no caller."""
        code = SUSPENDED.replace(
            co_filename=self.code.co_filename,
            co_name=function,
            co_qualname=function,
            co_firstlineno=line,
            co_consts=(*SUSPENDED.co_consts, NATIVE_FRAME),
            co_varnames=names,
            co_argcount=len(names),
            co_nlocals=len(names),
        )
        generator = FunctionType(code, self.namespace)(*[...] * len(names))
        frame = generator.gi_frame
        next(generator)
        return frame
