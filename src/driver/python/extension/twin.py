"""Writes the twin: an ordinary program, for pycc to compile, that answers calls to a module's entries.

It has a copy of just the definitions that the entries need, each on its original line.
"""

import ast
from collections.abc import Sequence

from .loader import SERVER
from .plan import Entry, Planner, needed_by


def around(nodes: Sequence[ast.expr], before: bytes, after: bytes) -> list[tuple[int, int, bytes]]:
    starts = [(node.lineno, node.col_offset, before) for node in nodes]
    return starts + [(node.end_lineno or 0, node.end_col_offset or 0, after) for node in nodes]


def module_text(planner: Planner, entries: list[Entry]) -> str:
    module, needs = planner.module, needed_by(entries)
    kept = {line for each in needs for line in each.statement.lines}
    kept.update(line for node in module.futures for line in range(node.lineno, (node.end_lineno or 0) + 1))
    lines = [text.encode() if line in kept else b"" for line, text in enumerate(module.text.split("\n"), 1)]

    for each in needs:
        if each.copied_import:
            first, *others = each.statement.lines
            lines[first - 1] = ast.unparse(each.copied_import).encode()
            lines[first : first + len(others)] = [b""] * len(others)

    insertions = []
    for each in needs:
        # Inference refuses the twin if a store could reach an object of which CPython has a copy.
        insertions += around(each.store_targets, b"_pycc_private_((", b"))")
        # Recursion can run as long as any loop, so it too must let in signals and other threads.
        insertions += around(each.recursive_calls, b"(_pycc_host_.poll() or ", b")")
    for line, column, text in sorted(insertions, reverse=True):
        lines[line - 1] = lines[line - 1][:column] + text + lines[line - 1][column:]

    defined = {name for each in needs for name in each.statement.binds}
    shared = "".join(f"{name}, " for name in sorted(planner.constants.shared_classes & defined))
    ending = [
        "import _extension as _pycc_host_",
        "def _pycc_private_(value):",
        f"    return _pycc_host_.private(value, ({shared}))",
    ]
    if any(each.prints for each in needs):
        ending.append("from _extension import host_print as print")
    ending += [f"import {SERVER}", f"{SERVER}.serve({', '.join(entry.function.name for entry in entries)})"]
    return "\n".join([*(line.decode() for line in lines), *ending, ""])


def server_text(entries: list[Entry]) -> str:
    lines = ["import sys", "import _extension as host"]
    lines += ["def give_fields(error):"]
    for name in field_names(entries):
        # Some builtin exceptions have attributes that native code lacks.
        owners = "".join(f"{cls.__name__}, " for cls in (AttributeError, NameError) if name in vars(cls))
        lines.append(f"    if not isinstance(error, ({owners})) and hasattr(error, {name!r}):")
        lines.append(f"        host.give_field({name!r}, error.{name})")
    lines.append(f"def serve({', '.join(f'function{number}' for number in range(len(entries)))}):")
    for number, entry in enumerate(entries):
        keywords = {parameter.arg for parameter in entry.function.args.kwonlyargs}
        arguments = (
            f"{parameter.arg}={read}" if parameter.arg in keywords else read
            for parameter, read in zip(entry.parameters, entry.readers, strict=True)
        )
        lines.append(f"    def call{number}():")
        if entry.reads_argv:
            lines.append("        sys.argv[:] = [host.take_str() for _ in range(host.take_tuple())]")
        lines.append(f"        return function{number}({', '.join(arguments)})")
    lines += ["    while True:", "        entry = host.wait()"]
    for number, entry in enumerate(entries):
        lines.append(f"        if entry == {number}:")
        lines.append(f"            host.answer(call{number}, {'give_fields' if entry.prints else None})")
    return "\n".join([*lines, ""])


def field_names(entries: list[Entry]) -> list[str]:
    """Every attribute that an exception could have been given."""
    names = {"__notes__"}
    for each in needed_by([entry for entry in entries if entry.prints]):
        owner = each.statement.node
        prefix = f"_{owner.name.lstrip('_')}" if isinstance(owner, ast.ClassDef) else ""
        own = set(each.stored_names)
        for member in owner.body if isinstance(owner, ast.ClassDef) else []:
            if isinstance(member, ast.AnnAssign) and isinstance(member.target, ast.Name):
                own.add(member.target.id)
        names |= {prefix + name if name.startswith("__") else name for name in own if not name.endswith("__")}
    return sorted(names)
