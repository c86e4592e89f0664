"""What the loader is told about a twin."""

import importlib
import marshal

from . import loader, policy
from .constants import Kind
from .effects import Effects
from .library import embedded
from .model import imported_names
from .plan import Entry, Planner
from .sharing import Sharing

# Each call looks at these afresh.
UNGUARDED = {"sys.argv", *policy.STREAMS}


def fingerprint(dotted: str) -> str:
    module, _, name = dotted.rpartition(".")
    return loader.fingerprint(getattr(importlib.import_module(module), name, None))


def description(planner: Planner, entries: list[Entry]) -> dict[str, object]:
    sharing, constants = Sharing(planner, entries), planner.constants
    numbers = {each: number for number, each in enumerate(sharing.needs)}
    # The twin describes all its variables at once, so each entry with state waits for all and needs all.
    with_state = sorted({numbers[each] for entry in entries if entry.has_state for each in entry.needs})

    def definition(each: Effects) -> dict[str, object]:
        is_state = constants.kind(each.statement) is Kind.STATE
        names = imported_names(each.copied_import) if each.copied_import else each.statement.binds
        return {
            "names": [] if is_state else sorted(names),
            "reaches": [numbers[other] for other in planner.closure(each.statement)],
            "imports": imported_names(each.statement.node),
            "library_names": {name: fingerprint(name) for name in sorted(each.library_names - UNGUARDED)},
        }

    def plan(entry: Entry) -> dict[str, object]:
        streams = {name.removeprefix("sys.") for each in entry.needs for _, name in each.streams}
        return {
            "needs": with_state if entry.has_state else [numbers[each] for each in entry.needs],
            "streams": sorted({"stdout", *streams}) if entry.prints else [],
            "reads_argv": entry.uses("sys.argv"),
            "has_state": entry.has_state,
            "runs_alone": entry.runs_alone,
            "watches_writes": entry.watches_writes,
        }

    exchange = None
    if any(entry.may_raise for entry in entries):
        shared = {"roots": sharing.roots, "places": sharing.places, "uses_random": sharing.uses_random}
        exchange = {"code": marshal.dumps(embedded("exchange")), **shared}
    return {
        "name": planner.module.name,
        "definitions": list(map(definition, sharing.needs)),
        "shared_classes": sorted(sharing.constant_classes),
        "class_variables": {
            node.name: constants.class_variables[each] for each, node in sharing.classes.items()
        },
        "entries": list(map(plan, entries)),
        "exchange": exchange,
    }
