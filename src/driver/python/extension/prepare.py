"""The jobs that the driver asks for: `survey` a module for candidates, try `twins` of them, and `pack` it."""

import ast
import os
from collections.abc import Sequence
from typing import Any, cast

import hosted

from . import records, twin
from .description import description
from .instrument import instrumented
from .library import embedded
from .model import Module
from .plan import Entry, Planner

# An entry's hosted form runs only when its twin declines, and optimising that takes longer than building the twin.
MOST_OPTIMISED_ENTRIES = 8


def place(module: Module, node: Any) -> dict[str, int]:
    """Where the node starts and where its first line ends, as offsets in the UTF-8 text."""
    line_start, next_start = module.line_starts[node.lineno - 1 : node.lineno + 1]
    end = line_start + node.end_col_offset if node.end_lineno == node.lineno else next_start - 1
    return {"start": line_start + node.col_offset, "end": end}


def sources(planner: Planner, entries: list[Entry]) -> dict[str, object]:
    """A `Twin`, as src/driver/extension/twin.rs reads it."""
    return {
        "name": planner.module.name,
        "module": twin.module_text(planner, entries),
        "server_name": twin.server_name(planner),
        "server": twin.server_text(planner, entries),
        "entries": len(entries),
        "has_state": any(entry.reach.has_state for entry in entries),
    }


def survey(path: str, source: bytes, name: str) -> tuple[object, bytes]:
    planner = Planner(Module(name, source))
    worthwhile = [each for each in planner.entries if each.reach.is_worthwhile]

    def describe(function: ast.FunctionDef | ast.AsyncFunctionDef) -> dict[str, object]:
        return {"name": function.name, "place": place(planner.module, function)}

    answer = {
        "text": planner.module.text,
        "candidates": [describe(each.function) for each in worthwhile],
        "twin": sources(planner, worthwhile) if worthwhile else None,
        "declined": [
            {**describe(function), "reason": why.reason, "cause": place(planner.module, why.node)}
            for function, why in planner.declined
        ],
    }
    return answer, b""


def twins(path: str, source: bytes, name: str, *choices: str) -> tuple[object, bytes]:
    """A twin for each choice, which is the names of some candidates with spaces between."""
    planner = Planner(Module(name, source))
    return [sources(planner, named(planner, choice.split())) for choice in choices], b""


def pack(path: str, source: bytes, name: str, *chosen: str) -> tuple[object, bytes]:
    """The payload is the module's record: its code, and what arms its entries if it has any."""
    if chosen:
        planner = Planner(Module(name, source))
        entries = named(planner, chosen)
        tree, arming = (
            instrumented(planner.module, entries),
            (embedded("loader"), description(planner, entries)),
        )
    else:
        tree, arming = ast.parse(source), None
    marks = hosted.mark(tree)
    code = compile(tree, os.path.basename(path), "exec", dont_inherit=True)
    code, listing = hosted.prepare(code, marks)
    if len(chosen) > MOST_OPTIMISED_ENTRIES:
        for function in filter(None, cast("list[Any]", listing["functions"])):
            function["is_spare"] = function["name"] in chosen
    return listing, records.dumps(code, arming, tree)


def named(planner: Planner, names: Sequence[str]) -> list[Entry]:
    wanted = set(names)
    return [entry for entry in planner.entries if entry.function.name in wanted]
