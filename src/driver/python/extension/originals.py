"""Tells whether the standard library that a twin stands in for is still as it came.

It walks all that some names lead to: classes, functions, the globals that those read, and tables. The build notes
what it finds. The loader compares with that, and again whenever one of the walk's guards fails.
"""

from __future__ import annotations

import _abc  # type: ignore[import-not-found]
import builtins
import gc
import sys
from abc import ABCMeta
from types import (
    BuiltinFunctionType,
    CodeType,
    FunctionType,
    MethodDescriptorType,
    MethodType,
    ModuleType,
    WrapperDescriptorType,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .shim import Guard  # noqa: TC004 (the shim provides it)

PLAIN = frozenset([type(None), type(...), bool, int, float, complex, str, bytes, range])
IMMUTABLE_TYPE = 1 << 8
DEEPEST = 4
# CPython adds or changes these by itself, or no call can see them.
VOLATILE = [
    "__annotate_func__",
    "__annotations__",
    "__annotations_cache__",
    "__doc__",
    "__firstlineno__",
    "__slotnames__",
    "__static_attributes__",
    "gauss_next",
]


class Patched(Exception):
    """Something is not as the build found it."""


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(each) for each in code.co_consts if type(each) is CodeType)
    return set(code.co_names).union(*inner)


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


def is_from_library(value: object) -> bool:
    home = value.__module__ if isinstance(value, type | FunctionType) else type(value).__module__
    return home.partition(".")[0] in sys.stdlib_module_names and home != "unittest.mock"


class Walk:
    """`facts` are those of `description.library_facts`. `namespace` is that of the twin's module."""

    def __init__(self, facts: dict[str, Any], namespace: dict[str, Any]) -> None:
        self.facts = facts
        self.namespace = namespace
        self.modules: frozenset[str] = facts["modules"]
        """The walk goes into these. Of any other it only looks at what these name."""
        self.is_same_release = facts["release"] == sys.hexversion
        self.guards: dict[object, Guard] = {}
        self.visited: dict[str, set[str]] = {}
        self.seen: set[int] = set()
        self.pending: list[Any] = []

    def judge(self, module: str, names: list[str]) -> tuple[list[Guard], bool]:
        """The answer stays right while the guards hold."""
        try:
            self.run(module, names)
        except Patched:
            return list(self.guards.values()), False
        return list(self.guards.values()), True

    def run(self, module: str, names: list[str]) -> None:
        self.visit_import(module, set(names))
        while self.pending:
            value = self.pending.pop()
            self.visit_function(value) if type(value) is FunctionType else self.visit_class(value)

    def watch(self, kind: str, *subject: Any) -> None:
        key = kind, id(subject[0]), subject[1] if kind == "item" else ""
        if key not in self.guards:
            self.guards[key] = getattr(Guard, kind)(*subject)

    def compare(self, owner: str, name: str, found: object) -> None:
        expected = self.facts["found"].get(owner, {}).get(name)
        if found == expected:
            return
        # Another release has other helpers, and its functions may have other defaults.
        is_helper = is_private(name) and None in (found, expected)
        is_namesake = type(found) is type(expected) is list and found[:3] == expected[:3]
        if self.is_same_release or not (is_helper or is_namesake):
            raise Patched

    def visit_import(self, name: str, names: set[str]) -> None:
        self.watch("item", sys.modules, name)
        if type(module := sys.modules.get(name)) is ModuleType:
            self.visit_globals(vars(module), names)
        elif module is not None:
            raise Patched

    def visit_globals(self, namespace: dict[str, Any], names: set[str]) -> None:
        owner = getattr(namespace.get("__spec__"), "name", "")
        is_walked = namespace.get("__name__") in self.modules
        if is_walked:
            self.watch("contents", namespace)
        visited = self.visited.setdefault(owner, set())
        known = self.facts["found"].get(owner, {}).keys()
        for name in (names - visited) & (known | namespace.keys() if is_walked else self.outside(owner)):
            visited.add(name)
            if not is_walked:
                self.watch("item", namespace, name)
            if name in self.lazy_names(owner) and is_from_library(namespace.get(name)):
                continue
            depth = DEEPEST if is_walked else 0
            self.compare(owner, name, self.describe(namespace[name], depth) if name in namespace else None)

    def lazy_names(self, owner: str) -> Any:
        """The globals that the module itself sets when they are first needed."""
        return self.facts["lazy"].get(owner, ())

    def outside(self, owner: str) -> Any:
        """The names that count, in a module that is not walked. Programs may add their own."""
        return self.facts["found"].get(owner, {}).keys()

    def visit_function(self, function: FunctionType) -> None:
        """Takes each name in its code for a global, a builtin, and a member of each module that it names."""
        code, namespace = function.__code__, function.__globals__
        names = names_in(code)
        self.visit_globals(namespace, names)
        self.visit_globals(vars(builtins), names)
        for name in names:
            if type(module := namespace.get(name)) is ModuleType:
                if module is not sys:
                    self.visit_globals(vars(module), names)
            elif name in self.modules and self.facts["import_opcode"] in code.co_code[::2]:
                self.visit_import(name, names)

    def visit_class(self, cls: type) -> None:
        owner = f"{cls.__module__}:{cls.__qualname__}"
        (members,) = gc.get_referents(vars(cls))
        self.watch("contents", members)
        self.watch("attribute", cls, "__mro__")
        self.compare(owner, "<bases>", self.describe((type(cls), *cls.__bases__), DEEPEST))
        for name in (members.keys() | self.facts["found"].get(owner, {}).keys()).difference(VOLATILE):
            if name[:1] != "<":
                self.compare(owner, name, self.describe(members[name], DEEPEST) if name in members else None)
        if isinstance(cls, ABCMeta):
            self.compare(owner, "<registered>", self.registered([cls]))
        elif cls is ABCMeta:
            own = [each for each in self.namespace.values() if type(each) is ABCMeta and self.is_own(each)]
            self.compare(owner, "<registered>", self.registered(own, self.is_own))

    def registered(self, classes: list[Any], counts: Any = callable) -> frozenset[str]:
        """The builtin classes, and the module's own, that were made virtual subclasses of these."""
        self.watch("answer", _abc.get_cache_token, _abc.get_cache_token())
        found = set()
        for cls in classes:
            classes += filter(counts, type.__subclasses__(cls))
            for each in filter(None, (reference() for reference in _abc._get_dump(cls)[0])):
                if each.__module__ == "builtins" or self.is_own(each):
                    found.add(each.__qualname__)
        return frozenset(found)

    def is_own(self, cls: type) -> bool:
        return cls.__module__ == self.namespace.get("__name__")

    def can_meet(self, key: object) -> bool:
        """Other modules add their own classes to tables such as `copyreg`'s."""
        return not isinstance(key, type) or key.__module__ == "builtins" or self.is_own(key)

    def follow(self, value: object, module: object) -> None:
        if id(value) not in self.seen and module in self.modules:
            self.seen.add(id(value))
            self.pending.append(value)

    def describe(self, value: Any, depth: int) -> object:
        """Enough to tell the value from a stand-in, as plain data. Only that of a function is a list."""
        kind = type(value)
        if kind is FunctionType:
            return self.describe_function(value, depth)
        if kind in PLAIN:
            return repr(value) if depth else kind.__name__
        if isinstance(value, type):
            if not value.__flags__ & IMMUTABLE_TYPE:
                self.follow(value, value.__module__)
            return value.__module__, value.__qualname__
        if kind is ModuleType:
            return "module", vars(value).get("__name__")
        if kind in (BuiltinFunctionType, MethodDescriptorType, WrapperDescriptorType):
            return getattr(value, "__module__", None), value.__qualname__
        return self.describe(kind, depth), depth and self.describe_parts(value, depth - 1)

    def describe_function(self, function: FunctionType, depth: int) -> list[object]:
        code, module = function.__code__, function.__globals__.get("__name__")
        self.watch("fields", function)
        self.follow(function, module)
        found: list[object] = [module, code.co_filename.rpartition("/")[2], code.co_qualname]
        for part in function.__defaults__, function.__kwdefaults__, function.__closure__:
            found.append(part and depth and self.describe_parts(part, depth - 1))
        return found

    def describe_parts(self, value: Any, depth: int) -> object:
        kind = type(value)
        if kind in (dict, list, set):
            self.watch("contents", value)
        if kind is dict:
            value = [each for pair in value.items() if self.can_meet(pair[0]) for each in pair]
        elif kind in (classmethod, staticmethod):
            value = [value.__func__]
        elif kind is MethodType:
            value = [value.__func__, value.__self__]
        elif kind is property:
            value = [value.fget, value.fset, value.fdel]
        elif kind.__name__ == "cell":
            self.watch("fields", value)
            value = gc.get_referents(value)
        elif (kind.__module__, kind.__name__) == ("re", "Pattern"):
            value = [value.pattern, value.flags]
        elif kind.__module__ in self.modules and type(getattr(value, "__dict__", None)) is dict:
            self.watch("contents", vars(value), VOLATILE)
            value = [each for pair in vars(value).items() if pair[0] not in VOLATILE for each in pair]
        elif kind not in (list, tuple, set, frozenset):
            return None
        parts = [self.describe(each, depth) for each in value]
        return frozenset(map(repr, parts)) if kind in (set, frozenset) else tuple(parts)
