"""What the loader is told about a twin."""

import ast
import dis
import importlib
import marshal
import sys
from collections.abc import Iterable
from functools import cache
from types import FunctionType
from typing import Any

from . import loader, originals, policy
from .constants import Kind
from .effects import Effects
from .library import embedded
from .model import Statement, imported_names, named_operations
from .plan import Entry, Planner, Reach, needed_by
from .sharing import Sharing

# Each call looks at these afresh.
UNGUARDED = {"sys.argv", *policy.STREAMS}


def fingerprint(dotted: str) -> str:
    module, _, name = dotted.rpartition(".")
    return loader.fingerprint(getattr(importlib.import_module(module), name, None))


def modules_of(names: Iterable[str]) -> set[str]:
    return {name.rpartition(".")[0] for name in names}


@cache
def lazy_names(module: str) -> frozenset[str]:
    """Those that its functions assign, and those that its `__getattr__` spells."""
    members = (
        list(vars(sys.modules[module]).values()) if sys.modules[module].__name__ in policy.WALKED else []
    )
    members += [each for cls in members if isinstance(cls, type) for each in vars(cls).values()]
    found: set[str] = set()
    for code in (each.__code__ for each in members if isinstance(each, FunctionType)):
        if dis.opmap["STORE_GLOBAL"] in code.co_code[::2]:
            found |= {name for operation, name in named_operations(code) if operation == "STORE_GLOBAL"}
        if code.co_qualname == "__getattr__":
            groups = (each if isinstance(each, frozenset) else [each] for each in code.co_consts)
            found |= {
                each for group in groups for each in group if isinstance(each, str) and each.isidentifier()
            }
    return frozenset(found)


class Survey(originals.Walk):
    """Notes what the walk finds."""

    def watch(self, kind: str, *subject: Any) -> None:
        """Only the loader has guards."""

    def compare(self, owner: str, name: str, found: object) -> None:
        if found is not None:
            self.facts["found"].setdefault(owner, {})[name] = found

    def visit_import(self, name: str, names: set[str]) -> None:
        importlib.import_module(name)
        super().visit_import(name, names)

    def lazy_names(self, owner: str) -> Any:
        return self.facts["lazy"].setdefault(owner, lazy_names(owner))

    def outside(self, owner: str) -> Any:
        return vars(sys.modules[owner]).keys() - policy.ADDED_BY_SITE


@cache
def library_facts(names: frozenset[str]) -> dict[str, Any]:
    """What `originals.py` compares with, for the modules in which these names lead to Python code."""
    facts: dict[str, Any] = {
        "modules": policy.WALKED,
        "release": sys.hexversion,
        "import_opcode": dis.opmap["IMPORT_NAME"],
        "found": {},
        "lazy": {},
        "names": {},
    }
    parts = [name.rpartition(".") for name in sorted(names)]
    for module in sorted(modules_of(names) & policy.WALKED):
        own, survey = [name for owner, _, name in parts if owner == module], Survey(facts, {})
        survey.run(module, own)
        if survey.seen:
            facts["names"][module] = own
    return {**facts, "code": marshal.dumps(embedded("originals"))} if facts["names"] else {"names": {}}


def fields(node: ast.ClassDef) -> list[str]:
    """The attributes that the class gives its instances as it makes them."""
    makers = [each for each in node.body if getattr(each, "name", "") in ("__init__", "__post_init__")]
    stores = [each for maker in makers for each in ast.walk(maker) if isinstance(each, ast.Attribute)]
    declared = [each.target for each in node.body if isinstance(each, ast.AnnAssign) and node.decorator_list]
    return [
        *(
            each.attr
            for each in stores
            if isinstance(each.ctx, ast.Store) and isinstance(each.value, ast.Name)
        ),
        *map(ast.unparse, declared),
    ]


def description(planner: Planner, entries: list[Entry]) -> dict[str, object]:
    sharing, constants = Sharing(planner, entries), planner.constants
    numbers = {each: number for number, each in enumerate(sharing.needs)}
    # The twin describes all its variables at once, so each entry with state waits for all and needs all.
    library = library_facts(frozenset(name for each in sharing.needs for name in each.running_names))
    with_state = [numbers[each] for each in needed_by([entry for entry in entries if entry.reach.has_state])]

    @cache
    def numbered(closure: frozenset[Statement]) -> list[int]:
        return [numbers[each] for each in planner.in_order(closure)]

    def definition(each: Effects) -> dict[str, object]:
        is_state = constants.kind(each.statement) is Kind.STATE
        names = imported_names(each.copied_import) if each.copied_import else each.statement.binds
        return {
            "names": [] if is_state else sorted(names),
            "reaches": numbered(planner.closure(each.statement)),
            "imports": imported_names(each.statement.node),
            "library_names": {name: fingerprint(name) for name in sorted(each.library_names - UNGUARDED)},
            "library_modules": sorted(modules_of(each.running_names) & library["names"].keys()),
        }

    @cache
    def plan(reach: Reach) -> dict[str, object]:
        return {
            "needs": with_state if reach.has_state else [numbers[each] for each in reach.needs],
            "streams": sorted({"stdout", *reach.streams}) if reach.prints else [],
            "reads_argv": reach.reads_argv,
            "has_state": reach.has_state,
            "runs_alone": reach.runs_alone,
            "watches_writes": reach.watches_writes,
            "minds_signals": any(each.minds_signals for each in reach.needs),
        }

    exchange = None
    if any(entry.reach.may_raise for entry in entries):
        shared = {"roots": sharing.roots, "places": sharing.places, "uses_random": sharing.uses_random}
        exchange = {"code": marshal.dumps(embedded("exchange")), **shared}
    return {
        "name": planner.module.name,
        "definitions": list(map(definition, sharing.needs)),
        "shared_classes": sorted(sharing.constant_classes),
        "class_variables": {
            node.name: constants.class_variables[each] for each, node in sharing.classes.items()
        },
        "entries": [plan(entry.reach) for entry in entries],
        "exchange": exchange,
        "library": library,
        "library_modules": sorted(modules_of(name for each in sharing.needs for name in each.library_names)),
        "failures": marshal.dumps(embedded("failures")),
        "fields": {node.name: fields(node) for node in sharing.classes.values()},
    }
