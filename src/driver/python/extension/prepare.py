"""The jobs that the driver asks for: `survey` a module for candidates, then `pack` it with those chosen."""

import ast
import importlib
import marshal
import os
from typing import Any

from . import loader, twin
from .instrument import instrumented
from .library import embedded
from .model import Module, imported_names
from .plan import Entry, Planner, needed_by


def place(module: Module, node: Any) -> dict[str, int]:
    """Where the node starts and where its first line ends, as offsets in the UTF-8 text."""
    line_start, next_start = module.line_starts[node.lineno - 1 : node.lineno + 1]
    end = line_start + node.end_col_offset if node.end_lineno == node.lineno else next_start - 1
    return {"start": line_start + node.col_offset, "end": end}


def sources(planner: Planner, entries: list[Entry]) -> dict[str, str]:
    return {"module": twin.module_text(planner, entries), "server": twin.server_text(entries)}


def survey(path: str, source: bytes, name: str) -> tuple[object, bytes]:
    planner = Planner(Module(name, source))

    def describe(function: ast.FunctionDef | ast.AsyncFunctionDef) -> dict[str, object]:
        return {"name": function.name, "place": place(planner.module, function)}

    answer = {
        "text": planner.module.text,
        "candidates": [
            {**describe(each.function), "is_worthwhile": each.is_worthwhile, "twin": sources(planner, [each])}
            for each in planner.entries
        ],
        "declined": [
            {**describe(function), "reason": why.reason, "cause": place(planner.module, why.node)}
            for function, why in planner.declined
        ],
    }
    return answer, b""


def pack(path: str, source: bytes, name: str, *chosen: str) -> tuple[object, bytes]:
    """The payload is the module's record: its code, and what arms its entries if it has any."""
    file_name = os.path.basename(path)
    if not chosen:
        code = compile(source, file_name, "exec", dont_inherit=True)
        return {"module": "", "server": ""}, marshal.dumps((code, None))
    planner = Planner(Module(name, source))
    entries = [entry for entry in planner.entries if entry.function.name in chosen]
    code = instrumented(planner.module, entries, file_name)
    return sources(planner, entries), marshal.dumps(
        (code, (embedded("loader"), description(planner, entries)))
    )


def fingerprint(dotted: str) -> str:
    module, _, name = dotted.rpartition(".")
    return loader.fingerprint(getattr(importlib.import_module(module), name, None))


def description(planner: Planner, entries: list[Entry]) -> dict[str, object]:
    needs = needed_by(entries)
    numbers = {each: number for number, each in enumerate(needs)}
    definitions = [
        {
            "names": sorted(
                imported_names(each.copied_import) if each.copied_import else each.statement.binds
            ),
            "reaches": [numbers[other] for other in planner.closure(each.statement)],
            "imports": imported_names(each.statement.node),
            "library_names": {name: fingerprint(name) for name in sorted(each.library_names - {"sys.argv"})},
        }
        for each in needs
    ]
    return {
        "name": planner.module.name,
        "definitions": definitions,
        "shared_classes": sorted(planner.constants.shared_classes),
        "entries": [
            ([numbers[each] for each in entry.needs], entry.prints, entry.reads_argv) for entry in entries
        ],
    }
