"""Runs as a module with a twin is imported, and joins its code to the twin.

Native code has its own copy of the definitions that it needs. So as CPython runs each of those, the loader
notes what it made, as guards. A call runs natively only while all of its entry's guards hold.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import marshal
import sys
from types import BuiltinFunctionType, CodeType, FunctionType, GenericAlias, ModuleType, UnionType

# Importing `typing` would cost more than all the rest.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .shim import Entry, Guard, has_other_threads, has_signal_handlers  # noqa: TC004 (the shim provides them)

PLACEHOLDER = "\0pycc\0"
# Among the constants of a frame that stands for a native one.
NATIVE_FRAME = PLACEHOLDER + "frame"
PLAIN = (type(None), type(...), bool, int, float, complex, str, bytes, range)

TYPING_MODULES = ("typing", "collections.abc")
# The twin's first line is its own.
PRELUDE_LINES = 1
SERVER = "_pycc_calls_"
# From 3.14, merely reading a class's annotations stores these. Native code never sees them.
LAZY_MEMBERS = ["__annotate_func__", "__annotations_cache__"]

loaded: dict[bytes, dict[str, Any]] = {}


class Changed(Exception):
    """A value is not what the build expected."""


def fingerprint(value: object) -> str:
    """Enough about a value of the standard library to tell it from a stand-in."""
    if type(value) in PLAIN:
        return repr(value)
    code = value.__code__ if type(value) is FunctionType else None
    names = (value.__module__, value.__qualname__) if isinstance(value, type) else ()
    builtin = value.__qualname__ if isinstance(value, BuiltinFunctionType) else None
    return repr((type(value).__qualname__, names, code and code.co_qualname, builtin))


def look_up(dotted: str) -> Iterator[tuple[dict[str, Any], str, Any]]:
    """Each step from a top-level module to a name in it: the namespace, the name and its value."""
    first, *rest = dotted.split(".")
    value = sys.modules.get(first)
    for name in rest:
        if type(value) is not ModuleType or name not in vars(value):
            raise Changed
        namespace, value = vars(value), vars(value)[name]
        yield namespace, name, value


class Watcher:
    """Makes the guards of one run of the module's body."""

    def __init__(self, namespace: dict[str, Any], description: dict[str, Any]) -> None:
        self.namespace = namespace
        self.module_name = description["name"]
        self.definitions = description["definitions"]
        self.shared_classes = description["shared_classes"]
        self.class_variables = description["class_variables"]
        self.library = description["library"]
        self.verdicts: dict[str, Guard] = {}
        self.items: dict[tuple[int, str], Guard] = {}
        self.guards: dict[int, list[Guard] | None] = {}
        self.seen: set[int] = set()

    def remember(self, number: int) -> None:
        """Called as soon as the definition has run, before any other code could change what it made."""
        definition = self.definitions[number]
        self.seen.clear()
        try:
            earlier = self.guards_of([each for each in definition["reaches"] if each in self.guards])
            is_sound = earlier is not None and all(guard.holds() for guard in earlier)
            self.guards[number] = list(self.of_definition(definition)) if is_sound else None
        except Changed:
            self.guards[number] = None

    def guards_of(self, numbers: list[int]) -> list[Guard] | None:
        distinct: dict[Guard, None] = {}
        for guards in map(self.guards.get, numbers):
            if guards is None:
                return None
            distinct.update(dict.fromkeys(guards))
        return list(distinct)

    def of_definition(self, definition: dict[str, Any]) -> Iterator[Guard]:
        for name in definition["names"]:
            yield self.item(self.namespace, name)
            if name not in definition["imports"]:
                yield from self.of_variable(self.namespace[name])
                continue
            origin = definition["imports"][name]
            steps = [sys.modules.get(origin), *(value for _, _, value in look_up(origin))]
            if steps[-1] is not self.namespace[name]:
                raise Changed
        for dotted, expected in definition["library_names"].items():
            for namespace, name, value in look_up(dotted):
                yield self.item(namespace, name)
            if fingerprint(value) != expected:
                raise Changed
            if namespace is vars(builtins):
                if name in self.namespace:
                    raise Changed
                yield self.item(self.namespace, name)
        for module in definition["library_modules"]:
            if not (verdict := self.verdict(module)).holds():
                raise Changed
            yield verdict

    def verdict(self, module: str) -> Guard:
        """That nothing has been patched behind the names that native code takes from this module."""
        if module not in self.verdicts:
            facts, namespace = self.library, self.namespace
            walk = load(facts["code"])["Walk"]
            names = facts["names"][module]
            self.verdicts[module] = Guard.verdict(lambda: walk(facts, namespace).judge(module, names))
        return self.verdicts[module]

    def item(self, namespace: dict[str, Any], name: str) -> Guard:
        """Many definitions read the same names, and one guard serves them all."""
        key = (id(namespace), name)
        if key not in self.items or not self.items[key].holds():
            self.items[key] = Guard.item(namespace, sys.intern(name))
        return self.items[key]

    def of_variable(self, value: Any) -> Iterator[Guard]:
        if type(value) not in (list, set, dict):
            yield from self.of_immutable(value)
            return
        yield Guard.contents(value)
        for item in [*value, *value.values()] if type(value) is dict else value:
            yield from self.of_immutable(item)

    def of_immutable(self, value: Any) -> Iterator[Guard]:
        kind = type(value)
        if kind in PLAIN or id(value) in self.seen:
            return
        self.seen.add(id(value))
        if kind in (tuple, frozenset):
            for item in value:
                yield from self.of_immutable(item)
        elif kind is FunctionType:
            yield from self.of_function(value)
        elif isinstance(value, type):
            yield from self.of_class(value)
        elif kind.__module__ == self.module_name:
            yield from self.of_instance(value)
        elif kind not in (type(len), GenericAlias, UnionType) and kind.__module__ not in TYPING_MODULES:
            raise Changed

    def of_function(self, function: FunctionType) -> Iterator[Guard]:
        yield Guard.contents(vars(function))
        yield Guard.fields(function)
        if function.__kwdefaults__:
            yield Guard.contents(function.__kwdefaults__)

    def of_class(self, cls: type) -> Iterator[Guard]:
        if cls.__module__ != self.module_name:
            return
        (members,) = gc.get_referents(vars(cls))
        variables = self.class_variables.get(cls.__name__, [])
        yield Guard.contents(members, [*map(sys.intern, LAZY_MEMBERS + variables)])
        yield Guard.attribute(cls, "__mro__")
        yield Guard.attribute(cls, "__name__")
        yield Guard.attribute(cls, "__qualname__")
        for name, member in list(members.items()):
            if name in variables:
                continue
            if type(member) is cls:
                yield from self.of_instance(member)
            elif type(member) in (list, set, dict) and not name.startswith("_"):
                raise Changed
            for part in (member, *accessors(member)):
                if type(part) is FunctionType:
                    yield from self.of_function(part)

    def of_instance(self, value: Any) -> Iterator[Guard]:
        kind = type(value)
        if kind.__name__ not in self.shared_classes and "_member_map_" not in vars(kind):
            raise Changed
        yield Guard.attribute(value, "__class__")
        fields = list(value) if isinstance(value, tuple) else []
        if hasattr(value, "__dict__"):
            yield Guard.attribute(value, "__dict__")
            yield Guard.contents(vars(value))
            fields += vars(value).values()
        for name in getattr(kind, "__slots__", ()):
            fields.append(getattr(value, name))
            yield Guard.attribute(value, name)
        for field in fields:
            yield from self.of_immutable(field)


def accessors(member: object) -> list[object]:
    if isinstance(member, property):
        return [member.fget, member.fset, member.fdel]
    return [member.__func__] if isinstance(member, staticmethod | classmethod) else []


def surroundings(entry: dict[str, Any], exchange: Any) -> Callable[[], tuple[object, ...] | None] | None:
    """A function that gives an entry's hidden arguments, or `None` if it must not run natively."""
    streams, reads_argv, runs_alone = entry["streams"], entry["reads_argv"], entry["runs_alone"]
    minds_signals = runs_alone or entry["minds_signals"]

    def check() -> tuple[object, ...] | None:
        for name in streams:
            if type(getattr(sys, name, None)) not in (io.TextIOWrapper, io.StringIO):
                return None
        if reads_argv and type(sys.argv) is not list:
            return None
        if (runs_alone and has_other_threads()) or (minds_signals and has_signal_handlers()):
            return None
        argv = (tuple(sys.argv),) if reads_argv else ()
        return (*argv, *exchange.arguments()) if exchange else argv

    return check if streams or reads_argv or minds_signals else None


def load(code: bytes) -> dict[str, Any]:
    """The globals of another file in this folder, which has those of this one too."""
    if code not in loaded:
        scope = dict(globals())
        exec(marshal.loads(code), scope)  # noqa: S102
        loaded[code] = scope
    return loaded[code]


def make_exchange(namespace: dict[str, Any], description: dict[str, Any]) -> Any:
    return load(description["code"])["Exchange"](namespace, description)


def drop_frame() -> None:
    """Takes this folder's frames from the traceback, and the entry's own if the native ones have it already."""
    error = sys.exception()
    entry = last = error.__traceback__ if error else None
    while last and (inner := last.tb_next):
        if inner.tb_frame.f_code.co_filename.startswith("<pycc "):
            last.tb_next = inner.tb_next
        else:
            last = inner
    if error and entry and entry.tb_next and NATIVE_FRAME in entry.tb_next.tb_frame.f_code.co_consts:
        error.__traceback__ = entry.tb_next


class Hook(bytes):
    """A constant through which the module's code calls the loader or an entry. `instrument.py` shows how."""

    __slots__ = ()
    hex: Any = None
    native: Any
    drop_frame = staticmethod(drop_frame)

    def __reduce__(self) -> tuple[Any, ...]:
        return bytes, ()


def hook(make_function: Callable[[Hook], object]) -> Hook:
    """It has a class of its own, as that is the quickest place to find an attribute."""
    made: Hook = type("Hook", (Hook,), {"__slots__": ()})()
    type(made).native = make_function(made)
    return made


def fill_placeholders(code: CodeType, values: dict[str, object]) -> CodeType:
    def fill(constant: object) -> object:
        if isinstance(constant, CodeType):
            return fill_placeholders(constant, values)
        return values.get(constant, constant) if isinstance(constant, str) else constant

    return code.replace(co_consts=tuple(map(fill, code.co_consts)))


def prepare(code: CodeType, description: dict[str, Any], first_entry: int) -> CodeType:
    """The code of the module's body, with entries that are armed in the first namespace that runs it."""
    entries = [Entry(first_entry + number) for number in range(len(description["entries"]))]
    digits = Guard.answer(sys.get_int_max_str_digits, sys.int_info.default_max_str_digits)
    watcher: Watcher | None = None
    exchange = None

    def remake(*arguments: object) -> Any:
        remaker = load(description["failures"])["Remaker"]
        return remaker(watcher and watcher.namespace, code, description).remake(*arguments)

    def remember(number: int) -> None:
        """Arms each entry as soon as all that it needs is defined, so that the body itself can call it."""
        nonlocal watcher, exchange
        namespace = sys._getframe(1).f_globals
        watcher = watcher or Watcher(namespace, description)
        # The twin's classes show the name that the module was built with.
        if namespace is not watcher.namespace or namespace.get("__name__") != description["name"]:
            return
        watcher.remember(number)
        for entry, plan in zip(entries, description["entries"], strict=True):
            if number == plan["needs"][-1] and (guards := watcher.guards_of(plan["needs"])) is not None:
                if plan["has_state"] and not exchange:
                    exchange = make_exchange(namespace, description["exchange"])
                shared = exchange if plan["has_state"] else None
                manner = plan["runs_alone"], plan["watches_writes"], shared
                entry.arm(namespace, [*guards, digits], surroundings(plan, shared), remake, manner)
                # The collector cannot see an entry's references, which would keep the globals from dying.
                atexit.register(entry.disarm)

    values = {"remember": hook(lambda _: staticmethod(remember))}
    values |= {f"entry {number}": hook(entry.function) for number, entry in enumerate(entries)}
    return fill_placeholders(code, {PLACEHOLDER + name: value for name, value in values.items()})
