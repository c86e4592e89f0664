"""Writes the twin: an ordinary program, for pycc to compile, that answers calls to a module's entries.

It has a copy of just the statements that the entries need, with their original spacing.
"""

import ast

from . import policy
from .loader import SERVER
from .plan import Entry, Planner, needed_by
from .sharing import Sharing

HOST = "_pycc_host_"
Insertion = tuple[int, int, int, bytes]


def around(node: ast.expr, before: str, after: str) -> list[Insertion]:
    """The third number nests the insertions at one position."""
    start, end = (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
    size = (end[0] - start[0] << 20) + end[1] - start[1]
    return [(*start, (1 << 60) - size, before.encode()), (*end, size, after.encode())]


def module_text(planner: Planner, entries: list[Entry]) -> str:
    module, sharing = planner.module, Sharing(planner, entries)
    kept = {line for each in sharing.statements for line in each.lines}
    lines = [text if line in kept else b"" for line, text in enumerate(sharing.lines, 1)]
    for each in sharing.needs:
        if each.copied_import:
            first, *others = each.statement.lines
            lines[first - 1] = (
                b"" if each.statement.node in module.futures else ast.unparse(each.copied_import).encode()
            )
            lines[first : first + len(others)] = [b""] * len(others)
    is_watched = any(entry.reach.watches_writes for entry in entries)
    for line, column, _, text in sorted(insertions(sharing, is_watched), reverse=True):
        lines[line - 1] = lines[line - 1][:column] + text + lines[line - 1][column:]

    prelude = [*map(ast.unparse, module.futures), f"import _extension as {HOST}"]
    if any(entry.reach.prints for entry in entries) and "print" not in module.binders:
        prelude.append(f"from _extension import {'watched_print' if is_watched else 'host_print'} as print")
    if any(entry.reach.has_state and entry.reach.reads_argv for entry in entries):
        prelude.append(f"{HOST}.take_argv()")
    ending = sharer(sharing) if any(entry.reach.has_state for entry in entries) else ["_pycc_sharer_ = None"]
    server = server_name(planner)
    # One call with many functions as its arguments would give them all one type.
    offers = [f"{server}.offer{number}({entry.function.name})" for number, entry in enumerate(entries)]
    ending += [f"import {server}", *offers, f"_pycc_answer_ = {server}.answerer(_pycc_sharer_)"]
    return "\n".join(["; ".join(prelude), *(line.decode() for line in lines), *ending, ""])


def insertions(sharing: Sharing, is_watched: bool) -> list[Insertion]:
    constant = [
        sharing.place(node) for node in sharing.classes.values() if node.name in sharing.constant_classes
    ]
    found = []
    for each in sharing.needs:
        # Inference refuses the twin if a store could reach something that a guard watches.
        for store in each.stores:
            listings = f"{quoted(sharing.changeable(store))}, {quoted(constant)}"
            found += around(store.value, f"{HOST}.private((", f"), {listings})")
        # Recursion can run as long as any loop, so it too must let in signals and other threads.
        for call in each.recursive_calls:
            found += around(call, f"({HOST}.poll() or ", ")")
        for node, name in each.streams:
            found += around(node, f"({HOST}.Stream({name == 'sys.stderr'}, {is_watched}) if True else ", ")")
    return found


def quoted(places: list[str]) -> str:
    return repr(" ".join(places))


def sharer(sharing: Sharing) -> list[str]:
    lines = ["def _pycc_roots_(_pycc_give_):"]
    for owner, name, _ in sharing.roots:
        lines += [
            "    try:",
            f"        _pycc_give_({owner + '.' if owner else ''}{name})",
            "    except NameError:",
            "        _pycc_give_.unset()",
        ]
    constants = [place for place in sharing.places if place not in sharing.closures]
    arguments = f"_pycc_roots_, {quoted(constants)}, {quoted(sharing.closures)}, {sharing.uses_random}"
    return [*lines, f"    return {len(sharing.roots)}", f"_pycc_sharer_ = {HOST}.Sharer({arguments})"]


def server_name(planner: Planner) -> str:
    """The twins of several modules can be in one program."""
    return f"{SERVER}{planner.module.name.replace('_', '_u').replace('.', '_d')}"


def server_text(planner: Planner, entries: list[Entry]) -> str:
    places = quoted(Sharing(planner, entries).copyable)
    lines = ["import _extension as host", "def give_fields(error, giver):", "    count = 0"]
    for name in field_names(entries):
        # Some builtin exceptions have attributes that native code lacks.
        owners = "".join(f"{cls.__name__}, " for cls in (AttributeError, NameError) if name in vars(cls))
        lines.append(f"    if not isinstance(error, ({owners})) and hasattr(error, {name!r}):")
        lines.append(f"        giver({name!r}); giver(error.{name}); count += 2")
    lines.append("    return count")
    for number in range(len(entries)):
        lines.append(f"def offer{number}(given): global function{number}; function{number} = given")
    lines.append("def answerer(sharer):")
    for number, entry in enumerate(entries):
        lines += [
            f"    def call{number}():",
            *(f"        {line}" for line in call(entry, f"function{number}")),
        ]
    lines += ["    def answer(entry):"]
    for number, entry in enumerate(entries):
        fields, copyable = ("give_fields", places) if entry.reach.may_raise else ("None", quoted([]))
        helpers = f"{fields}, {'sharer' if entry.reach.has_state else None}, {copyable}"
        lines += [
            f"        if entry == {number}:",
            f"            return host.answer(call{number}, {helpers})",
        ]
    lines += [
        "        if entry < 0 and sharer is not None:",
        "            sharer.return_caches()",
        "    return answer",
    ]
    return "\n".join([*lines, ""])


def call(entry: Entry, function: str) -> list[str]:
    """Reads the arguments, then the hidden ones that `surroundings` in the loader gives."""
    keywords = {parameter.arg for parameter in entry.function.args.kwonlyargs}
    arguments = (
        f"{parameter.arg}=value{index}" if parameter.arg in keywords else f"value{index}"
        for index, parameter in enumerate(entry.parameters)
    )
    return [
        *(f"value{index} = {read}" for index, read in enumerate(entry.readers)),
        *(["host.take_argv()"] if entry.reach.reads_argv else []),
        *(["sharer.compare()"] if entry.reach.has_state else []),
        f"return {function}({', '.join(arguments)})",
    ]


def field_names(entries: list[Entry]) -> list[str]:
    """Every attribute that an exception could have been given."""
    names = {"__notes__"}
    for each in needed_by([entry for entry in entries if entry.reach.may_raise]):
        owner = each.statement.node
        prefix = f"_{owner.name.lstrip('_')}" if isinstance(owner, ast.ClassDef) else ""
        own = set(each.stored_names)
        for member in owner.body if isinstance(owner, ast.ClassDef) else []:
            if isinstance(member, ast.AnnAssign) and isinstance(member.target, ast.Name):
                own.add(member.target.id)
        for dotted in each.library_names:
            own.update(policy.EXCEPTION_FIELDS.get(dotted.partition(".")[0], ()))
        names |= {prefix + name if name.startswith("__") else name for name in own if not name.endswith("__")}
    return sorted(names)
