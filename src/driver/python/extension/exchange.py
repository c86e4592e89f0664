"""Runs inside an extension module whose twin has module variables, and keeps CPython's in step with them.

Before a call, the twin describes its variables and CPython's must match. After it, they are updated in place.
`pyrt/lib/_shared_state.py` gives the form of a description.
"""

from __future__ import annotations

import _weakref
import gc
import sys
from _functools import _lru_cache_wrapper  # type: ignore[import-not-found]
from itertools import chain
from time import perf_counter
from types import FunctionType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .shim import Cache, arrange, fetch_caches, identical, settle  # noqa: TC004 (the shim provides them)

    Node = list[Any]

UNSET = object()
MODULE_OF = {
    "Counter": "collections",
    "Fraction": "fractions",
    "OrderedDict": "collections",
    "Random": "random",
    "array": "array",
    "defaultdict": "collections",
    "deque": "collections",
}
MAPPINGS = ("dict", "Counter", "OrderedDict", "defaultdict")
SETS = ("set", "frozenset")
WITH_ATTRIBUTES = ("instance", "function", "cache")
# The hits that a cache shows while the twin has its entries.
LENT = -1


class Mismatch(Exception):
    """CPython's state is not the twin's."""


def require(condition: object) -> None:
    if not condition:
        raise Mismatch


def library_class(kind: str) -> Any:
    return getattr(sys.modules.get(MODULE_OF.get(kind, "builtins")), kind, None)


def pairs(parts: tuple[Any, ...]) -> Iterable[tuple[Any, Any]]:
    return zip(parts[::2], parts[1::2], strict=True)


def unboxed(parts: Any) -> tuple[Any, ...]:
    items: tuple[Any, ...] = parts[0] if type(parts) is list else parts
    return items


def contents(kind: str, value: Any) -> tuple[Any, ...]:
    """The parts of an object of the library, as the twin would list them."""
    if kind in MAPPINGS:
        first = (value.default_factory,) if kind == "defaultdict" else ()
        return (*first, *chain.from_iterable(value.items()))
    match kind:
        case "bytearray":
            return (bytes(value),)
        case "Random":
            _, words, spare = value.getstate()
            return (*words, spare)
        case "range" | "slice":
            return value.start, value.stop, value.step
        case "complex":
            return value.real, value.imag
        case "Fraction":
            return value.numerator, value.denominator
    return tuple(value)


def refill(kind: str, label: Any, value: Any, parts: tuple[Any, ...]) -> None:
    """Disturbs an iteration that is under way no more than the call itself would have."""
    old = contents(kind, value)
    if identical(old, parts) and (kind != "set" or parts):
        return
    if kind == "defaultdict":
        value.default_factory, old, parts = parts[0], old[1:], parts[1:]
    if kind in MAPPINGS:
        if not identical(old[::2], parts[: len(old) : 2]):
            value.clear()
        (dict if kind == "Counter" else type(value)).update(value, pairs(parts))
    elif kind == "set":
        value.clear()
        arrange(value, parts, *label)
        if not all(map(value.__contains__, parts)):
            value.clear()
            value.update(parts)
    elif kind == "deque":
        value.clear()
        value.extend(parts)
    elif kind == "Random":
        value.setstate((3, parts[:-1], parts[-1]))
    elif kind == "array":
        value[:] = type(value)(label, parts)
    else:
        value[:] = parts[0] if kind == "bytearray" else parts


def attributes(value: Any) -> dict[str, Any]:
    """What an instance or a cache holds; for a function, also its captured variables and its defaults."""
    found = dict(getattr(value, "__dict__", ()))
    if type(value) is _lru_cache_wrapper:
        return found
    if type(value) is not FunctionType:
        slots = (slot for cls in type(value).__mro__ for slot in vars(cls).items())
        names = [name for name, slot in slots if type(slot).__name__ == "member_descriptor"]
        return found | {name: getattr(value, name) for name in names if hasattr(value, name)}
    code, defaults = value.__code__, value.__defaults__ or ()
    for name, cell in zip(code.co_freevars, value.__closure__ or (), strict=True):
        try:
            found["^" + name] = cell.cell_contents
        except ValueError:
            pass
    named = zip(reversed(code.co_varnames[: code.co_argcount]), reversed(defaults), strict=False)
    return found | {"=" + name: each for name, each in [*named, *(value.__kwdefaults__ or {}).items()]}


def has_stable_hash(value: Any) -> bool:
    if type(value) is tuple:
        return all(map(has_stable_hash, value))
    return type(value) not in (str, bytes) and (value is not None or sys.version_info >= (3, 12))


class Exchange:
    """`roots` are `(class name or None, name, whether it is never rebound)`. `twin.py` explains `places`."""

    def __init__(self, namespace: dict[str, Any], description: dict[str, Any]) -> None:
        self.namespace = namespace
        self.roots = description["roots"]
        self.places = description["places"]
        self.uses_random = description["uses_random"]
        self.known: dict[int, tuple[str, Any, Any]] = {}
        """During a call: the kind, label and counterpart of each of the twin's objects, by its address."""
        self.caches: dict[int, tuple[Any, Cache]] = {}
        self.cost = 0.0

    def take_cost(self) -> float:
        cost, self.cost = self.cost, 0.0
        return cost

    def arguments(self) -> tuple[object, ...]:
        """What `Sharer.compare` reads: the caches that the twin has, those that are empty, and `random`'s state."""
        self.cost -= perf_counter()
        # A call of a cached function that was under way when its cache was lent has since added to it.
        if any(len(now := cache.contents()) > 2 and now[0] == LENT for _, cache in self.caches.values()):
            settle()
        counts = {address: cache.contents()[:3] for address, (_, cache) in self.caches.items()}
        lent = tuple(address for address, now in counts.items() if now[0] == LENT)
        cleared = tuple(address for address, now in counts.items() if now == (0, 0))
        self.cost += perf_counter()
        return lent, cleared, *(sys.modules["random"].getstate()[1:] if self.uses_random else ())

    def definition(self, place: str) -> Any:
        module, name = self.places[place][:2]
        return getattr(sys.modules[module], name) if module else self.namespace[name]

    def read(self, owner: str | None, name: str) -> Any:
        return (vars(self.namespace[owner]) if owner else self.namespace).get(name, UNSET)

    def compare(self, description: Any) -> bool:
        self.cost -= perf_counter()
        try:
            self.known = Comparison(self).run(unboxed(description)[1:-1])
        except Mismatch:
            return False
        finally:
            self.cost += perf_counter()
        return True

    def update(self, description: Any) -> Any:
        """Gives the call's result."""
        self.cost -= perf_counter()
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            result, *values, generator = Update(self).run(description)
            for (owner, name, is_fixed), value in zip(self.roots, values, strict=True):
                if not is_fixed and not identical(self.read(owner, name), value):
                    self.write(owner, name, value)
            if generator:
                sys.modules["random"].setstate((3, generator[:-1], generator[-1]))
            return result
        finally:
            self.known = {}
            self.cost += perf_counter()
            if was_collecting:
                gc.enable()

    def copy(self, description: Any) -> Any:
        return Update(self).run(description)

    def write(self, owner: str | None, name: str, value: Any) -> None:
        if owner:
            setattr(self.namespace[owner], name, value)
        elif value is UNSET:
            del self.namespace[name]
        else:
            self.namespace[name] = value

    def lend(self, function: Any, cache: Cache) -> None:
        def make_info(*_: object) -> object:
            settle()
            return function.cache_info()

        function.cache_clear()
        cache.lend(self, make_info)

    def repay(self, functions: list[Any]) -> None:
        """Refills caches that were lent, keeping what has been added to them since."""
        for node in nodes(fetch_caches()):
            if len(node) > 1 and node[0] == "cache" and node[1] in self.caches:
                function, cache = self.caches[node[1]]
                if function in functions:
                    added = cache.contents()[2:]
                    function.cache_clear()
                    cache.refill(unboxed(node[3])[1] + added)


def nodes(description: Any) -> list[Node]:
    """Every node and boxed tuple, each after its parts unless they lead back to it."""
    order, seen, pending = [], set(), [(description, False)] if type(description) is list else []
    while pending:
        node, is_finished = pending.pop()
        if is_finished:
            order.append(node)
        elif id(node) not in seen:
            seen.add(id(node))
            pending.append((node, True))
            pending += [
                (part, False) for part in (node[0] if len(node) == 1 else node[3:]) if type(part) is list
            ]
    return order


class Comparison:
    """Pairs the twin's objects with CPython's.

    The twin cannot report a change to an object that it then lets go of. So nothing outside the state may hold
    such an object, which reference counts show.
    """

    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self.known: dict[int, tuple[str, Any, Any]] = {}
        self.pending: list[tuple[Node, Any, bool]] = []
        self.objects: dict[int, Any] = {}
        """By `id`, each object that is or may lead to a mutable one."""
        self.references: dict[int, int] = {}
        self.repeats: list[int] = []
        self.lasting: set[int] = set()
        """The objects that no call can let go of."""

    def run(self, described: tuple[Any, ...]) -> dict[int, tuple[str, Any, Any]]:
        self.walk(described)
        # While references are counted, `objects` must hold the only one that is ours.
        known = {address: (kind, label, id(value)) for address, (kind, label, value) in self.known.items()}
        self.known = {}
        for number in filter(self.references.__contains__, self.repeats):
            self.references[number] -= 1
        self.objects[0] = object()
        counts = dict(zip(self.objects, map(sys.getrefcount, self.objects.values()), strict=True))
        unheld = counts.pop(0)
        for number in counts.keys() - self.lasting:
            require(counts[number] - unheld <= self.references[number])
            require(not _weakref.getweakrefcount(self.objects[number]))
        return {
            address: (kind, label, self.objects[number]) for address, (kind, label, number) in known.items()
        }

    def walk(self, described: tuple[Any, ...]) -> None:
        for (owner, name, is_fixed), each in zip(self.exchange.roots, described, strict=True):
            self.add(each, self.exchange.read(owner, name), is_fixed)
        while self.pending:
            self.visit(*self.pending.pop())

    def add(self, described: Any, value: Any, is_lasting: bool = False) -> None:
        if type(described) is list:
            self.pending.append((described, value, is_lasting))
        else:
            require(identical(described, value))

    def add_parts(self, described: Any, parts: tuple[Any, ...], is_lasting: bool = False) -> None:
        if type(described) is tuple:
            return require(identical(described, parts))
        require(len(described[0]) == len(parts))
        for each, part in zip(described[0], parts, strict=True):
            self.add(each, part, is_lasting)

    def is_new(self, value: Any, is_lasting: bool) -> bool:
        """Counts a reference."""
        count = self.references[id(value)] = self.references.get(id(value), 0) + 1
        self.objects[id(value)] = value
        if is_lasting:
            self.lasting.add(id(value))
        return count == 1

    def visit(self, node: Node, value: Any, is_lasting: bool) -> None:
        if len(node) == 1:
            require(type(value) is tuple)
            return self.visit_tuple(node, value, is_lasting)
        kind, address, label, described = node
        if not address:
            return self.visit_value(kind, label, described, value, is_lasting)
        is_new = self.is_new(value, is_lasting)
        require(is_new == (address not in self.known))
        require(self.known.setdefault(address, (kind, label, value))[2] is value)
        if is_new and kind in WITH_ATTRIBUTES:
            getattr(self, f"visit_{kind}")(node, value, is_lasting)
        elif is_new:
            self.visit_container(kind, label, described, value)

    def visit_tuple(self, described: Any, value: Any, is_lasting: bool) -> None:
        is_holder = type(described) is list and any(map(leads_to_mutable, described[0]))
        if is_holder and not self.is_new(value, is_lasting):
            # The twin describes a tuple wherever it is held, but each item has only one reference from it.
            self.repeats += map(id, value)
        self.add_parts(described, (*value,), is_lasting)

    def visit_value(self, kind: str, label: Any, described: Any, value: Any, is_lasting: bool) -> None:
        definition = self.exchange.definition
        match kind:
            case "unset":
                require(value is UNSET)
            case "name":
                require(value is definition(label))
            case "member":
                require(value is definition(label[0])[label[1]])
            case "record":
                require(type(value) is definition(label) and not getattr(value, "__dict__", None))
                self.visit_tuple(described, value, is_lasting)
            case _:
                self.visit_container(kind, label, described, value)

    def visit_container(self, kind: str, label: Any, described: Any, value: Any) -> None:
        require(type(value) is library_class(kind))
        require(vars(value).keys() <= {"gauss_next"} if hasattr(value, "__dict__") else True)
        require(
            kind not in ("deque", "array") or label == (value.maxlen if kind == "deque" else value.typecode)
        )
        parts = contents(kind, value)
        if kind in SETS:
            require(type(described) is tuple and len(described) == len(parts))
            if not all(map(has_stable_hash, described)):
                parts = tuple(map(dict(zip(parts, parts, strict=True)).get, described))
        self.add_parts(described, parts)

    def visit_instance(self, node: Node, value: Any, _: bool) -> None:
        require(type(value) is self.exchange.definition(node[2]))
        found, described = attributes(value), dict(pairs(unboxed(node[3])))
        require(found.keys() == described.keys())
        for name, each in described.items():
            self.add(each, found[name])

    def visit_function(self, node: Node, value: Any, is_lasting: bool) -> None:
        _, name, line, columns = self.exchange.places[node[2]]
        require(type(value) is FunctionType and value.__globals__ is self.exchange.namespace)
        code = value.__code__
        require((code.co_qualname, code.co_firstlineno) == (name, line))
        if columns:
            starts = [start for row, _, start, end in code.co_positions() if row == line and end]
            require(all(start in range(*columns) for start in starts))
        described = dict(pairs(unboxed(node[3])))
        require("__name__" in described or value.__name__ == code.co_name)
        self.visit_attributes(described, value, is_lasting or not described)

    def visit_cache(self, node: Node, value: Any, is_lasting: bool) -> None:
        _, address, size, described = node
        own, entries = unboxed(described)
        require(
            type(value) is _lru_cache_wrapper
            and value.cache_parameters() == {"maxsize": size, "typed": False}
        )
        known = self.exchange.caches.get(address)
        if not known or known[0] is not value:
            require(entries is not None)
            known = self.exchange.caches[address] = value, Cache(value)
        if entries is not None:
            self.add_parts(entries, known[1].contents())
        self.visit_attributes(dict(pairs(unboxed(own))), value, is_lasting)

    def visit_attributes(self, described: dict[str, Any], function: Any, is_lasting: bool) -> None:
        found = attributes(function)
        # A function that calls itself does not capture itself in the twin.
        others = [name for name in found.keys() - described.keys() if found[name] is not function]
        require(all(name.startswith("__") or name == "cache_parameters" for name in others))
        if is_lasting:
            self.lasting.add(id(function))
        for name, each in described.items():
            self.add(each, found[name] if name in found else getattr(function, name, UNSET), is_lasting)


def leads_to_mutable(described: Any) -> bool:
    return type(described) is list and (len(described) == 1 or described[0] not in ("name", "member"))


class Update:
    """Makes CPython's objects like the twin's, and makes those that are new."""

    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self.objects: dict[int, Any] = {}
        """By the `id` of a node."""

    def run(self, description: Any) -> Any:
        order = nodes(description)
        mutable = [node for node in order if len(node) > 1 and node[1]]
        self.objects = {id(node): self.counterpart(*node[:3]) for node in mutable}
        # Keys are hashed last, when the instances among them have their attributes.
        for node in order:
            if len(node) == 1:
                self.objects[id(node)] = tuple(map(self.resolved, node[0]))
            elif not node[1]:
                self.objects[id(node)] = self.value(node[0], node[2], self.parts(node))
            elif node[0] == "instance":
                self.fill_instance(self.objects[id(node)], node[2], dict(pairs(self.parts(node))))
        for node in mutable:
            kind, value = node[0], self.objects[id(node)]
            if kind == "function":
                self.fill_function(value, self.parts(node))
            elif kind == "cache":
                self.fill_cache(node[1], *self.parts(node))
            elif kind != "instance":
                refill(kind, node[2], value, self.parts(node))
        return self.resolved(description)

    def resolved(self, described: Any) -> Any:
        return self.objects[id(described)] if type(described) is list else described

    def parts(self, node: Node) -> Any:
        return self.resolved(node[3])

    def counterpart(self, kind: str, address: int, label: Any) -> Any:
        # A new object may have the address of a dead one, which nothing else held.
        old_kind, old_label, value = self.exchange.known.get(address, ("", None, None))
        if old_kind == kind == "set" and old_label != label:
            # Its keys may be the same and its vacated slots not.
            value.clear()
        if old_kind == kind and (old_label == label or kind == "set"):
            return value
        if kind == "instance":
            return object.__new__(self.exchange.definition(label))
        cls = getattr(__import__(MODULE_OF.get(kind, "builtins")), kind)
        return cls(maxlen=label) if kind == "deque" else cls(label) if kind == "array" else cls()

    def value(self, kind: str, label: Any, parts: tuple[Any, ...]) -> Any:
        definition = self.exchange.definition
        match kind:
            case "unset":
                return UNSET
            case "name":
                return definition(label)
            case "member":
                return definition(label[0])[label[1]]
            case "record":
                return tuple.__new__(definition(label), parts)
            case "frozenset":
                arranged: frozenset[Any] = frozenset(iter(()))
                arrange(arranged, parts, *label)
                return arranged if all(map(arranged.__contains__, parts)) else frozenset(parts)
        return library_class(kind)(*parts)

    def fill_instance(self, value: Any, place: str, parts: dict[str, Any]) -> None:
        for name in self.exchange.places[place][2]:
            if name in parts:
                object.__setattr__(value, name, parts[name])

    def fill_function(self, function: Any, parts: tuple[Any, ...]) -> None:
        old, new = attributes(function), dict(pairs(parts))
        for name, part in new.items():
            if name.startswith("=") or identical(old.get(name, getattr(function, name, UNSET)), part):
                continue
            if name.startswith("^"):
                function.__closure__[function.__code__.co_freevars.index(name[1:])].cell_contents = part
            else:
                setattr(function, name, part)

    def fill_cache(self, address: int, own: tuple[Any, ...], entries: tuple[Any, ...] | None) -> None:
        function, cache = self.exchange.caches[address]
        self.fill_function(function, own)
        if entries is None:
            self.exchange.lend(function, cache)
        else:
            function.cache_clear()
            cache.refill(entries)
