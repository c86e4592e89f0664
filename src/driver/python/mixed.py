"""Starts a mixed executable, and does for it what is easier said in Python. The launcher passes this file to
`python -c`.

Its arguments are the descriptor of the compiled program, the Python version of the build, and the program's
`sys.argv`.
"""

import _imp
import _io
import sys
from _frozen_importlib import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import FunctionType
    from typing import Any
else:
    FunctionType = type(lambda: None)

LONGEST_PATH = 4096

descriptor, version = sys.argv[1:3]
del sys.argv[:3]
if (running := f"{sys.version_info.major}.{sys.version_info.minor}") != version:
    sys.exit(
        f"error: {sys.argv[0]} was built for Python {version}, but {sys.executable} is now {running}\n"
        "help: build it again"
    )
with open(int(descriptor), "rb") as bundle:
    # The program's file is followed by the path of its source, after a zero byte.
    bundle.seek(max(0, bundle.seek(0, 2) - LONGEST_PATH))
    script = bundle.read().rpartition(b"\0")[2].decode(errors="surrogateescape")
    program = _imp.create_dynamic(ModuleSpec("program", None, origin=f"/proc/self/fd/{descriptor}"))
if not sys.flags.safe_path:
    del sys.path[0]

imported: set[str] = set()
namespaces: "dict[str, dict[str, Any]]" = {}
classes: dict[str, type] = {}


def find(path: str) -> "Any":
    """`module.function`, or one of this file's."""
    module, _, name = path.rpartition(".")
    return getattr(__import__(module), name) if module else globals()[name]


def frame_for(place: str, body: "Callable[[], Any]" = program.proceed) -> "Callable[[], Any]":
    """Calls `body` from a frame that stands for a line of the program, so that a warning names that line."""
    module, function, line, file = place.split("\n", 3)
    code = (lambda body=None: body()).__code__.replace(
        co_filename=file, co_name=function, co_qualname="<native>", co_firstlineno=int(line)
    )
    namespace = namespaces.setdefault(module, {"__name__": module, "__builtins__": __builtins__})
    return FunctionType(code, namespace, function, (body,))


def run_import(statement: str, module: str) -> object:
    if statement not in imported:
        exec(statement, {})  # noqa: S102
        imported.add(statement)
    return sys.modules[module]


def find_class(path: str) -> type:
    """CPython's counterpart of a class in pycc's library. One that has none gets a class without instances."""
    if path not in classes:
        module, _, name = path.rpartition(".")
        found = getattr(__import__(module, fromlist=["*"]), name, None)
        if not isinstance(found, type):
            unnamed = (each for each in vars(__import__("types")).values() if isinstance(each, type))
            found = next((each for each in unnamed if each.__name__ == name), None)
        classes[path] = found or type(name, (), {})
    return classes[path]


def is_subclass(cls: type, path: str) -> bool:
    return issubclass(cls, find_class(path))


def type_name(value: object) -> str:
    """As error messages spell it, which no attribute does."""
    try:
        object.__getattribute__(value, " ")
    except AttributeError as error:
        return str(error).split("'")[1]
    return type(value).__name__


def exception_text(error: BaseException) -> str:
    import traceback

    return "".join(traceback.format_exception_only(error))


def exit_with_stand_in(manager: "Any", path: str) -> object:
    """`__exit__` for one of the program's own exceptions."""
    cls = find_class(path)
    return manager.__exit__(cls, cls.__new__(cls), None)  # type: ignore[call-overload]


def fill(items: "Any", empty: "Any") -> object:
    """Finishes the copy of a list or a dict that holds itself."""
    empty.extend(items) if type(empty) is list else empty.update(items)
    return empty


def set_arguments(arguments: list[str]) -> None:
    sys.argv = arguments


def allow_depth(limit: int) -> None:
    """The program counts its own frames, so CPython's limit only ever has to rise."""
    sys.setrecursionlimit(max(limit, sys.getrecursionlimit()))


def texts_in(value: object) -> list[str]:
    """The strings whose hashes the value's hash is made from."""
    found: list[str] = []
    hash_with(value, lambda text: found.append(text) or 0, 0)  # type: ignore[func-returns-value]
    return found


def native_hash(value: object, hashes: list[int], hash_of_none: int) -> int:
    """The hash that the program gives an equal value, from its hashes of `texts_in` that value."""
    remaining = iter(hashes)
    return hash_with(value, lambda _: next(remaining), hash_of_none)


class Hashed(int):
    __hash__ = int.__int__


def hash_with(value: "Any", hash_text: "Callable[[str], int]", hash_of_none: int) -> int:
    if isinstance(value, type):
        return hash_text(value.__name__)
    base: Any = next((each for each in (str, bytes, tuple, frozenset) if isinstance(value, each)), None)
    if base is None or hash(value) != base.__hash__(value):
        return hash_of_none if value is None else hash(value)
    if base is str or base is bytes:
        return hash_text(str.__str__(value) if base is str else value.decode("latin-1"))
    return hash(base(Hashed(hash_with(item, hash_text, hash_of_none)) for item in value))


class Stream:
    """Stands for the program's file or iterator, during the calls that it answers."""

    __next__ = write = program.callback

    def __iter__(self) -> "Iterator[str]":
        return self


def get_callback() -> object:
    return program.callback


def get_ellipsis() -> object:
    return ...


class Output(_io._BufferedIOBase):
    """One of the program's standard streams."""

    is_dirty = False

    def __init__(self, original: "Any") -> None:
        self.number, self.name, self.isatty = original.fileno(), original.name, original.isatty  # type: ignore[method-assign]

    def fileno(self) -> int:
        return int(self.number)

    def writable(self) -> bool:
        return True

    def write(self, data: "Any") -> int:
        self.is_dirty = True
        return int(program.write(self.number, bytes(data)))

    def flush(self) -> None:
        # CPython flushes at exit, when the program has already reported what it could not write.
        if self.is_dirty:
            self.is_dirty = False
            program.flush(self.number)


def share(name: str) -> None:
    if (original := getattr(sys, name)) is not None:
        buffer: Any = Output(original)
        stream = _io.TextIOWrapper(
            buffer, original.encoding, original.errors, "\n", original.line_buffering, True
        )
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


share("stdout")
share("stderr")
# What the program still holds dies as a script's variables do, with a module that nothing else refers to.
sys.modules["<program>"] = type(sys)("<program>")
program.prepare(globals(), sys.argv, (lambda: None).__code__)
status, vars(sys.modules["<program>"])["held"] = frame_for(f"__main__\n<module>\n1\n{script}", program.run)()
if status is None:
    # It has been reported. CPython cleans up, and then ends by the signal.
    sys.excepthook = lambda *_: None
    raise KeyboardInterrupt
sys.exit(status)
