"""Chooses the entries: the functions of a module whose calls from CPython can run natively."""

import ast
from dataclasses import dataclass
from functools import cached_property

from . import bets
from .constants import Constants, Kind
from .effects import Effects
from .model import Module, NotNative, Statement

Definition = ast.FunctionDef | ast.AsyncFunctionDef
# Stands among the module's variables for the generator behind `random.random` and its like.
RANDOM = "random.*"


@dataclass(eq=False)
class Reach:
    """What a call can lead to. Functions that lead to each other share one."""

    closure: list[Effects]
    """The function's own definition and all that it can reach, in the module's order."""
    needs: list[Effects]
    """The same, with the statements that prepare its variables on import."""
    has_state: bool
    minds_changes: bool
    """Whether it must see at once what other code changes: a table, or whatever a `while` condition reads."""

    @cached_property
    def prints(self) -> bool:
        return any(each.prints for each in self.needs)

    @cached_property
    def watches_writes(self) -> bool:
        return self.prints and any(each.watches_writes for each in self.needs)

    @cached_property
    def runs_alone(self) -> bool:
        """Whether it is only exact while no other thread or signal handler can run."""
        is_exposed = self.watches_writes or (self.prints and self.minds_changes) or self.reads_argv
        return self.has_state or is_exposed or any(each.catches_interrupts for each in self.needs)

    @cached_property
    def may_raise(self) -> bool:
        """Whether a call can get too far for CPython to make it again."""
        return self.prints or self.runs_alone

    @cached_property
    def reads_argv(self) -> bool:
        return any("sys.argv" in each.library_names for each in self.needs)

    @cached_property
    def streams(self) -> set[str]:
        return {name.removeprefix("sys.") for each in self.needs for _, name in each.streams}

    @cached_property
    def is_worthwhile(self) -> bool:
        """Whether it loops or recurses. Other functions end before they could repay the crossing.

        In a package, a pass over some text that computes nothing is taken to be short too.
        """
        is_library = "." in self.closure[0].module.name
        loops = (loop for each in self.closure for loop in each.loops)
        recurses = any(each.recursive_calls for each in self.closure)
        return recurses or any(not is_library or may_run_long(loop) for loop in loops)


@dataclass(eq=False)
class Entry:
    function: ast.FunctionDef
    readers: list[str]
    """For each parameter, an expression that reads its argument."""
    reach: Reach

    @property
    def parameters(self) -> list[ast.arg]:
        arguments = self.function.args
        return [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]


class Planner:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.effects: dict[Statement, Effects] = {}
        self.refusals: dict[Statement, NotNative] = {}
        for statement in module.statements:
            try:
                self.effects[statement] = Effects(module, statement)
            except NotNative as why:
                self.refusals[statement] = why
        self.constants = Constants(module, self.effects.values())
        self.closures: dict[Statement, frozenset[Statement]] = {}
        self.reaches: dict[frozenset[Statement], Reach] = {}
        self.entries: list[Entry] = []
        self.declined: list[tuple[Definition, NotNative]] = []
        self.choose_entries()

    def choose_entries(self) -> None:
        for statement in self.module.statements:
            if not isinstance(statement.node, ast.FunctionDef):
                self.decline_functions_in(statement.node)
                continue
            try:
                self.entries.append(self.entry(statement, statement.node))
            except NotNative as why:
                self.declined.append((statement.node, why))
        # A guess is not worth its build time if another entry leads to the function anyway.
        led_to = {
            each.node
            for closure in self.reaches
            for each in closure
            if self.closures.get(each) is not closure
        }
        candidates, self.entries = self.entries, []
        for entry in candidates:
            if entry.function in led_to and (unknown := bets.first_unannotated(entry.function)):
                self.declined.append((entry.function, bets.refusal(unknown)))
            else:
                self.entries.append(entry)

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
        if self.constants.is_rebound(function.name):
            raise NotNative(function, f"`{function.name}` is assigned more than once")
        self.constants.check_decorators(function)
        readers = bets.readers(self.module, function)
        if (closure := self.closure(statement)) not in self.reaches:
            self.reaches[closure] = self.reach(self.in_order(closure))
        return Entry(function, readers, self.reaches[closure])

    def reach(self, reaches: list[Effects]) -> Reach:
        has_state = bool(self.variables(reaches))
        needs = self.with_preparation(reaches) if has_state else reaches
        for each in needs if has_state else []:
            if each.makes_caches:
                raise NotNative(each.makes_caches, "this cache is made by a call, and CPython may share it")
        reach = Reach(reaches, needs, has_state, any(map(self.minds_changes, needs)))
        for each in needs if reach.may_raise else []:
            if each.makes_lookup_errors:
                raise NotNative(
                    each.makes_lookup_errors, "only CPython knows what this exception's `name` would be"
                )
        return reach

    def minds_changes(self, each: Effects) -> bool:
        tests = (node for test in each.loop_tests for node in ast.walk(test))
        return self.constants.kind(each.statement) is Kind.TABLE or any(
            isinstance(node, ast.Attribute) or getattr(node, "id", "") in self.module.binders
            for node in tests
        )

    def closure(self, root: Statement) -> frozenset[Statement]:
        """Statements that lead to each other get the same object."""
        if root not in self.closures:
            self.closures[root] = self.explore(root)
        return self.closures[root]

    def explore(self, root: Statement) -> frozenset[Statement]:
        reached, pending = {root}, [root]
        while pending:
            statement = pending.pop()
            if (known := self.closures.get(statement)) is None:
                fresh = self.dependencies(statement) - reached
                reached |= fresh
                pending += sorted(fresh, key=lambda each: each.first_line)
            elif root in known:
                return known
            else:
                reached |= known
        return frozenset(reached)

    def in_order(self, statements: frozenset[Statement]) -> list[Effects]:
        return [self.effects[each] for each in sorted(statements, key=lambda each: each.first_line)]

    def dependencies(self, statement: Statement) -> set[Statement]:
        node = statement.node
        if statement in self.refusals:
            raise self.refusals[statement]
        if any(self.module.statements_on_line[line] > 1 for line in statement.lines):
            raise NotNative(node, "this definition shares a line with another statement")
        if statement in self.program_proper and not isinstance(node, ast.Assign | ast.AnnAssign):
            raise NotNative(node, "the script's own work assigns a variable here")
        self.constants.kind(statement)
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in filter(self.constants.is_rebound, sorted(statement.binds)):
                raise NotNative(node, f"`{name}` is assigned more than once")
        return {each for name in self.effects[statement].names for each in self.assigners.get(name, ())}

    @cached_property
    def assigners(self) -> dict[str, list[Statement]]:
        found: dict[str, list[Statement]] = {}
        for statement in self.module.statements:
            for name in statement.binds:
                found.setdefault(name, []).append(statement)
        return found

    @cached_property
    def program_proper(self) -> set[Statement]:
        """What a script does after its last definition. The twin never repeats it, as it may not end."""
        statements = self.module.statements if self.module.name == "__main__" else []
        defines = [isinstance(each.node, Definition | ast.ClassDef) for each in statements]
        return set(statements[len(defines) - defines[::-1].index(True) :] if any(defines) else statements)

    def variables(self, needs: list[Effects]) -> set[str]:
        """The module's names whose values may change, with those of classes that have such members."""
        names = set()
        for each in needs:
            statement = each.statement
            names |= statement.rebinds | set(filter(self.constants.is_rebound, each.names))
            if self.constants.kind(statement) is Kind.STATE or self.constants.class_variables.get(statement):
                names |= statement.binds
            if any(name.startswith("random.") and name != "random.Random" for name in each.library_names):
                names.add(RANDOM)
        return names

    def with_preparation(self, reaches: list[Effects]) -> list[Effects]:
        """Adds each statement of the module's body that may change a variable of those that are needed."""
        needs, count = set(reaches), 0
        while count < len(needs):
            count, variables = len(needs), self.variables(list(needs))
            for statement in self.actions:
                if self.mentioned(statement) & variables:
                    needs.update(self.in_order(self.closure(statement)))
        return sorted(needs, key=lambda each: each.statement.first_line)

    @cached_property
    def actions(self) -> list[Statement]:
        """The statements that may do more than define a constant."""

        def acts(statement: Statement) -> bool:
            try:
                return self.constants.kind(statement) is Kind.STATE and bool(statement.reads)
            except NotNative:
                return False

        return [each for each in self.module.statements if each not in self.program_proper and acts(each)]

    def mentioned(self, root: Statement) -> set[str]:
        """The names that running the statement may come to use. Defining a function does not run its body."""
        names, pending = set(), list(root.reads)
        if isinstance(root.node, Definition):
            heads = [*root.node.decorator_list, root.node.args]
            pending = [node.id for head in heads for node in ast.walk(head) if isinstance(node, ast.Name)]
        while pending:
            if (name := pending.pop()) not in names:
                names.add(name)
                pending += [
                    other for each in self.assigners.get(name, ()) for other in each.reads | each.rebinds
                ]
        origins = (self.module.origin(ast.Name(name)) for name in names)
        return names | {RANDOM for origin in origins if origin.partition(".")[0] == "random"}


def may_run_long(loop: ast.AST) -> bool:
    """Whether the loop is a `while`, counts, holds another loop, or does arithmetic."""
    nodes = list(ast.walk(loop))
    operators = (ast.Mult, ast.FloorDiv, ast.Pow, ast.LShift, ast.RShift, ast.BitXor, ast.BitAnd, ast.While)
    return sum(isinstance(node, ast.For | ast.comprehension) for node in nodes) > 1 or any(
        isinstance(node, operators) or getattr(node, "id", "") == "range" for node in nodes
    )


def is_generator(node: ast.AST) -> bool:
    inner = (child for child in ast.iter_child_nodes(node) if not isinstance(child, Definition | ast.Lambda))
    return isinstance(node, ast.Yield | ast.YieldFrom) or any(map(is_generator, inner))


def needed_by(entries: list[Entry]) -> list[Effects]:
    needs = {each for reach in {entry.reach for entry in entries} for each in reach.needs}
    return sorted(needs, key=lambda each: each.statement.first_line)
