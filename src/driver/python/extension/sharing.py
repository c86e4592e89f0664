"""What a twin shares with CPython: its variables, and the definitions that their values may lead to.

A definition is known by its *place*, as the intrinsic `place_of` gives it.
"""

import ast
from collections.abc import Iterator
from functools import cached_property

from .constants import Kind
from .loader import PRELUDE_LINES
from .model import Statement
from .plan import RANDOM, Entry, Planner, needed_by
from .shapes import attribute_order

Function = ast.FunctionDef | ast.Lambda


def functions_in(node: ast.AST) -> Iterator[Function]:
    """The functions that running this code makes, not counting what those make when they are called."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, Function):
            yield child
        else:
            yield from functions_in(child)


class Sharing:
    def __init__(self, planner: Planner, entries: list[Entry]) -> None:
        self.module, self.constants = planner.module, planner.constants
        self.needs = needed_by(entries)
        self.statements = [each.statement for each in self.needs]
        self.variables = planner.variables(self.needs)
        self.uses_random = RANDOM in self.variables
        self.lines = self.module.text.encode().split(b"\n")

    def place(self, node: ast.stmt | ast.expr) -> str:
        earlier = self.lines[node.lineno - 1][: node.col_offset].count(b"lambda")
        return f"{node.lineno + PRELUDE_LINES}:{earlier + 1 if isinstance(node, ast.Lambda) else 0}"

    @cached_property
    def classes(self) -> dict[Statement, ast.ClassDef]:
        return {each: each.node for each in self.statements if isinstance(each.node, ast.ClassDef)}

    @cached_property
    def roots(self) -> list[tuple[str | None, str, bool]]:
        """For each variable: its class if it has one, its name, and whether it is never rebound."""
        names = self.variables - {RANDOM, *(node.name for node in self.classes.values())}
        # A constant instance may be stored in a variable, and must still be the same object.
        names |= {name for each in self.statements if self.is_record_constant(each) for name in each.binds}
        roots: list[tuple[str | None, str, bool]] = [
            (None, name, self.is_fixed(name)) for name in sorted(names)
        ]
        for statement, node in self.classes.items():
            for name in self.constants.class_variables[statement]:
                roots.append((node.name, name, name not in self.constants.stored_names))
        return roots

    def is_fixed(self, name: str) -> bool:
        return not self.constants.is_rebound(name)

    def is_record_constant(self, statement: Statement) -> bool:
        return statement in self.constants.records and isinstance(statement.node, ast.Assign | ast.AnnAssign)

    def records_of(self, statements: list[Statement]) -> set[str]:
        return {name for each in statements for name in self.constants.records.get(each, ())}

    @cached_property
    def constant_classes(self) -> set[str]:
        """The classes with an instance that guards watch, so that no instance may be changed."""
        return self.records_of(self.statements)

    def changeable(self, store: ast.Attribute) -> list[str]:
        """The places of the functions and classes that this store may change."""
        if isinstance(store.ctx, ast.Del):
            return []
        owners = [
            node for each, node in self.classes.items() if store.attr in self.constants.class_variables[each]
        ]
        return [*map(self.place, owners), *self.changeable_functions]

    @cached_property
    def changeable_functions(self) -> list[str]:
        def is_guarded(node: ast.AST, statement: Statement) -> bool:
            if statement.parents.get(node) in self.classes.values():
                return getattr(node, "name", "") not in self.constants.class_variables[statement]
            return node is statement.node and self.constants.kind(statement) is not Kind.STATE

        return [
            self.place(node)
            for each in self.statements
            for node in ast.walk(each.node)
            if isinstance(node, Function) and not is_guarded(node, each)
        ]

    @cached_property
    def places(self) -> dict[str, tuple[object, ...]]:
        """How the loader finds each definition that a variable may hold.

        A constant is `(library module or None, name)`, followed for an instance by its attributes in order. A
        function that is state is `(None, qualified name, first line, columns if it is a lambda)`.
        """
        found: dict[str, tuple[object, ...]] = {}
        for name in sorted({name for each in self.needs for name in each.library_names}):
            module, _, last = name.rpartition(".")
            found[name] = module, last
        for statement in self.statements:
            found |= self.places_in(statement)
        return found

    @cached_property
    def closures(self) -> list[str]:
        return [place for place, found in self.places.items() if len(found) == 4]

    @property
    def copyable(self) -> list[str]:
        """The places of what an entry without state may put in an exception. A constant cannot be copied."""
        return [
            place
            for place, (_, name, *rest) in self.places.items()
            if not rest or (len(rest) == 1 and name not in self.constant_classes)
        ]

    def places_in(self, statement: Statement) -> dict[str, tuple[object, ...]]:
        node, is_state = statement.node, self.constants.kind(statement) is Kind.STATE
        found: dict[str, tuple[object, ...]] = {}
        match node:
            case ast.ClassDef(name):
                found[self.place(node)] = None, name
                if (order := self.order(node)) is not None:
                    found[f"{self.place(node)}/{len(order)}"] = None, name, order
                for member in node.body:
                    if (
                        self.constants.variable_name(node, member)
                        in self.constants.class_variables[statement]
                    ):
                        found |= self.made_on_import(member, f"{name}.")
            case ast.FunctionDef(name) if not is_state:
                found[self.place(node)] = None, name
                found |= self.made_by_decorating(node)
            case ast.Assign([ast.Name(name)], ast.Call(maker)) if (
                self.module.origin(maker) == "collections.namedtuple"
            ):
                found[self.place(node)] = found[f"{self.place(node)}/0"] = None, name
            case _ if is_state:
                found |= self.made_on_import(node, "")
        return found

    def order(self, node: ast.ClassDef) -> list[str] | None:
        order = attribute_order(self.module, node)
        is_irregular = order is None or self.deleted.intersection(order) or node.name in self.unnamed_records
        return None if is_irregular else order

    @cached_property
    def deleted(self) -> set[str]:
        return {store.attr for each in self.needs for store in each.stores if isinstance(store.ctx, ast.Del)}

    @cached_property
    def unnamed_records(self) -> set[str]:
        return self.records_of([each for each in self.statements if not self.is_record_constant(each)])

    def made_on_import(self, node: ast.stmt, prefix: str) -> dict[str, tuple[object, ...]]:
        functions = [node] if isinstance(node, ast.FunctionDef) else functions_in(node)
        return dict(self.described(function, prefix) for function in functions)

    def described(self, function: Function, prefix: str) -> tuple[str, tuple[object, ...]]:
        if isinstance(function, ast.Lambda):
            columns = (
                function.col_offset,
                function.end_col_offset if function.end_lineno == function.lineno else 1 << 30,
            )
            return self.place(function), (None, prefix + "<lambda>", function.lineno, columns)
        line = min([function.lineno, *(node.lineno for node in function.decorator_list)])
        return self.place(function), (None, prefix + function.name, line, None)

    @cached_property
    def uses(self) -> dict[str, list[tuple[Statement, ast.Name]]]:
        found: dict[str, list[tuple[Statement, ast.Name]]] = {}
        for each in self.statements:
            for node in each.parents:
                if isinstance(node, ast.Name):
                    found.setdefault(node.id, []).append((each, node))
        return found

    def made_by_decorating(self, maker: ast.FunctionDef) -> dict[str, tuple[object, ...]]:
        """The closures of a function that only the module's body calls. No call can make another of them."""
        depths = [calls_on_import(statement, node) for statement, node in self.uses.get(maker.name, ())]
        if not depths or min(depths) == 0:
            return {}
        prefix, made = f"{maker.name}.<locals>.", list(functions_in(maker))
        match made, maker.body[-1]:
            case [ast.FunctionDef(name) as inner], ast.Return(ast.Name(result)) if (
                min(depths) > 1 and result == name
            ):
                if sum(getattr(node, "id", "") == name for node in ast.walk(maker)) == 1:
                    prefix, made = f"{prefix}{name}.<locals>.", list(functions_in(inner))
        return dict(self.described(function, prefix) for function in made)


def calls_on_import(statement: Statement, name: ast.AST) -> int:
    """How many times in a row the module's body calls this name and then its result, as `@name(...)` does twice."""
    depth, node, parent = 0, name, statement.parents[name]
    while isinstance(parent, ast.Call) and parent.func is node:
        depth, node, parent = depth + 1, parent, statement.parents[parent]
    if node in getattr(parent, "decorator_list", []):
        depth, node = depth + 1, parent
    while node in statement.parents:
        node = statement.parents[node]
        if isinstance(node, Function | ast.GeneratorExp):
            return 0
    return depth
