"""Chooses the entries: the functions of a module whose calls from CPython can run natively."""

import ast
from dataclasses import dataclass

from . import bets
from .constants import Constants
from .effects import Effects
from .model import Module, NotNative, Statement


@dataclass
class Entry:
    function: ast.FunctionDef
    needs: list[Effects]
    """The function's own definition and all that it can reach, in the module's order."""
    readers: list[str]
    """For each parameter, an expression that reads its argument."""

    @property
    def parameters(self) -> list[ast.arg]:
        arguments = self.function.args
        return [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]

    @property
    def prints(self) -> bool:
        return any(each.prints for each in self.needs)

    @property
    def reads_argv(self) -> bool:
        return any("sys.argv" in each.library_names for each in self.needs)

    @property
    def is_worthwhile(self) -> bool:
        """Whether it loops or recurses. Other functions end before they could repay the crossing."""
        return any(each.loops or each.recursive_calls for each in self.needs)


Definition = ast.FunctionDef | ast.AsyncFunctionDef


class Planner:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.constants = Constants(module)
        self.known: dict[Statement, Effects] = {}
        self.entries: list[Entry] = []
        self.declined: list[tuple[Definition, NotNative]] = []
        for statement in module.statements:
            if isinstance(statement.node, ast.FunctionDef):
                try:
                    self.entries.append(self.entry(statement, statement.node))
                except NotNative as why:
                    self.declined.append((statement.node, why))
            else:
                self.decline_functions_in(statement.node)

    def decline_functions_in(self, node: ast.AST) -> None:
        if isinstance(node, Definition):
            reason = "only a plain `def` in the module's own body can be entered natively"
            self.declined.append((node, NotNative(node, reason)))
        else:
            for child in ast.iter_child_nodes(node):
                self.decline_functions_in(child)

    def entry(self, statement: Statement, function: ast.FunctionDef) -> Entry:
        arguments = function.args
        if arguments.vararg or arguments.kwarg:
            raise NotNative(function, "it takes `*args` or `**kwargs`")
        if is_generator(function):
            raise NotNative(function, "a native generator cannot be handed to CPython")
        self.module.binder(ast.copy_location(ast.Name(function.name, ast.Load()), function))
        positional = [*arguments.posonlyargs, *arguments.args]
        defaults = [None] * (len(positional) - len(arguments.defaults)) + [*arguments.defaults]
        pairs = zip(positional + arguments.kwonlyargs, defaults + arguments.kw_defaults, strict=True)
        readers = [bets.reader(self.module, parameter, default) for parameter, default in pairs]
        entry = Entry(function, self.closure(statement), readers)
        for each in entry.needs:
            if entry.prints and each.bars_printing:
                raise each.bars_printing
        return entry

    def closure(self, root: Statement) -> list[Effects]:
        reached, pending = {root}, [root]
        while pending:
            statement = pending.pop()
            if statement not in self.known:
                self.known[statement] = Effects(self.constants, statement)
            fresh = self.known[statement].dependencies - reached
            reached |= fresh
            pending += sorted(fresh, key=lambda each: each.first_line)
        return [self.known[each] for each in self.module.statements if each in reached]


def is_generator(node: ast.AST) -> bool:
    inner = (child for child in ast.iter_child_nodes(node) if not isinstance(child, Definition | ast.Lambda))
    return isinstance(node, ast.Yield | ast.YieldFrom) or any(map(is_generator, inner))


def needed_by(entries: list[Entry]) -> list[Effects]:
    return sorted(
        {each for entry in entries for each in entry.needs}, key=lambda each: each.statement.first_line
    )
