"""The jobs that the driver asks for: `survey` a module for candidates, then `pack` it with those chosen."""

import ast
import importlib
import marshal
import os
import sys
from typing import Any

from . import loader, twin
from .instrument import instrumented
from .model import Module, imported_names
from .plan import Entry, Planner, needed_by


def place(module: Module, node: Any) -> dict[str, int]:
    """Where the node starts and where its first line ends, as offsets in the UTF-8 text."""
    lines = module.text.encode().split(b"\n")
    line_start = sum(len(line) + 1 for line in lines[: node.lineno - 1])
    end = node.end_col_offset if node.end_lineno == node.lineno else len(lines[node.lineno - 1])
    return {"start": line_start + node.col_offset, "end": line_start + end}


def sources(planner: Planner, entries: list[Entry]) -> dict[str, str]:
    return {"module": twin.module_text(planner, entries), "server": twin.server_text(entries)}


def survey(path: str, source: bytes, name: str) -> tuple[object, bytes]:
    planner = Planner(Module(name, source))

    def describe(function: ast.FunctionDef | ast.AsyncFunctionDef) -> dict[str, object]:
        return {"name": function.name, "place": place(planner.module, function)}

    last = name.rpartition(".")[2]
    answer = {
        "text": planner.module.text,
        "symbol": f"PyInit_{last}"
        if last.isascii()
        else f"PyInitU_{last.encode('punycode').decode().replace('-', '_')}",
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
    planner = Planner(Module(name, source))
    entries = [entry for entry in planner.entries if entry.function.name in chosen]
    return sources(planner, entries), payload(planner, entries, os.path.basename(path))


def fingerprint(dotted: str) -> str:
    module, _, name = dotted.rpartition(".")
    return loader.fingerprint(getattr(importlib.import_module(module), name, None))


def payload(planner: Planner, entries: list[Entry], file_name: str) -> bytes:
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
    description = {
        "name": planner.module.name,
        "source": planner.module.source,
        "text": planner.module.text,
        "code": instrumented(planner.module, entries, file_name),
        "definitions": definitions,
        "shared_classes": sorted(planner.constants.shared_classes),
        "entries": [
            ([numbers[each] for each in entry.needs], entry.prints, entry.reads_argv) for entry in entries
        ],
    }
    with open(loader.__file__, "rb") as file:
        loader_code = compile(file.read(), "<pycc loader>", "exec", dont_inherit=True, optimize=2)
    return bytes([sys.version_info.minor]) + marshal.dumps((loader_code, description))
