"""The jobs that the driver asks for: `survey` a module for candidates, then `pack` it with those chosen."""

import ast
import marshal
import os
from typing import Any

import hosted

from . import twin
from .description import description
from .instrument import instrumented
from .library import embedded
from .model import Module
from .plan import Entry, Planner


def place(module: Module, node: Any) -> dict[str, int]:
    """Where the node starts and where its first line ends, as offsets in the UTF-8 text."""
    line_start, next_start = module.line_starts[node.lineno - 1 : node.lineno + 1]
    end = line_start + node.end_col_offset if node.end_lineno == node.lineno else next_start - 1
    return {"start": line_start + node.col_offset, "end": end}


def sources(planner: Planner, entries: list[Entry]) -> dict[str, str]:
    return {"module": twin.module_text(planner, entries), "server": twin.server_text(planner, entries)}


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
    if chosen:
        planner = Planner(Module(name, source))
        entries = [entry for entry in planner.entries if entry.function.name in chosen]
        tree, texts = instrumented(planner.module, entries), sources(planner, entries)
        arming = (embedded("loader"), description(planner, entries))
    else:
        tree, texts, arming = ast.parse(source), {"module": "", "server": ""}, None
    marks = hosted.mark(tree)
    code, listing = hosted.prepare(compile(tree, os.path.basename(path), "exec", dont_inherit=True), marks)
    return {"twin": texts, "listing": listing}, marshal.dumps((code, arming))
