"""A module's top-level statements, and which of them binds each name."""

import __future__

import ast
import dis
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from importlib.util import decode_source
from itertools import accumulate
from types import CodeType

GLOBAL_READS = ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS")
NAMED_OPERATIONS = {
    number: name
    for name, number in dis.opmap.items()
    if name in (*GLOBAL_READS, "STORE_NAME", "DELETE_NAME", "STORE_GLOBAL", "DELETE_GLOBAL")
}


class NotNative(Exception):
    """Why some code has to stay on CPython."""

    def __init__(self, node: ast.AST, reason: str) -> None:
        super().__init__(reason)
        self.node = node
        self.reason = reason


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def named_operations(code: CodeType) -> Iterator[tuple[str, str]]:
    """The instructions that use a global or class variable. `dis` would take most of a survey's time."""
    raw, high = code.co_code, 0
    for number, low in zip(raw[::2], raw[1::2], strict=True):
        if operation := NAMED_OPERATIONS.get(number):
            yield operation, code.co_names[(high | low) >> (operation == "LOAD_GLOBAL")]
        high = (high | low) << 8 if number == dis.EXTENDED_ARG else 0


class Statement:
    """One statement of the module's body. CPython's compiler says which globals it reads and writes."""

    def __init__(self, node: ast.stmt, flags: int) -> None:
        self.node = node
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        self.rebinds: set[str] = set()
        top = compile(ast.Module([node], []), "", "exec", flags, dont_inherit=True)
        for code in nested_code(top):
            class_variables: set[str] = set()
            for operation, name in named_operations(code):
                if operation in ("STORE_NAME", "DELETE_NAME"):
                    (self.binds if code is top else class_variables).add(name)
                elif operation in ("STORE_GLOBAL", "DELETE_GLOBAL"):
                    self.rebinds.add(name)
                elif operation in GLOBAL_READS and name not in class_variables:
                    self.reads.add(name)
        # The compiler's own bookkeeping.
        self.reads -= {"__name__", "__annotations__", "__conditional_annotations__"}
        self.binds -= {"__annotate__", "__conditional_annotations__"}

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.node) for child in ast.iter_child_nodes(node)}

    @property
    def first_line(self) -> int:
        return min(node.lineno for node in [self.node, *getattr(self.node, "decorator_list", [])])

    @property
    def lines(self) -> range:
        return range(self.first_line, (self.node.end_lineno or 0) + 1)


class Module:
    def __init__(self, name: str, source: bytes) -> None:
        self.name = name
        self.source = source
        self.text = decode_source(source)
        self.tree = ast.parse(source)
        self.futures = [
            node
            for node in self.tree.body
            if isinstance(node, ast.ImportFrom) and node.module == "__future__"
        ]
        self.annotations_are_text = any(
            alias.name == "annotations" for node in self.futures for alias in node.names
        )
        flags = __future__.annotations.compiler_flag if self.annotations_are_text else 0
        self.statements = [Statement(node, flags) for node in self.tree.body]
        for each in self.statements if name != "__main__" else []:
            if isinstance(each.node, ast.If) and is_script_test(each.node.test) and not each.node.orelse:
                each.reads, each.binds, each.rebinds = set(), set(), set()
        self.binders = {name: each for each in self.statements for name in each.binds | each.rebinds}
        self.times_bound = Counter(name for each in self.statements for name in [*each.binds, *each.rebinds])
        self.statements_on_line = Counter(line for each in self.statements for line in each.lines)

    @cached_property
    def line_starts(self) -> list[int]:
        """As offsets in the UTF-8 text."""
        return [0, *accumulate(len(line) + 1 for line in self.text.encode().split(b"\n"))]

    @cached_property
    def calls(self) -> dict[str, list[ast.Call]]:
        """By the name that they call."""
        found: dict[str, list[ast.Call]] = {}
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                found.setdefault(node.func.id, []).append(node)
        return found

    @cached_property
    def callees(self) -> dict[str, set[str]]:
        """For the name of each function or method, the names that it calls."""
        found: dict[str, set[str]] = {}
        pending: list[tuple[ast.AST, set[str]]] = [(self.tree, set())]
        for node, called in pending:
            match node:
                case ast.FunctionDef(name):
                    called = found.setdefault(name, set())
                case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
                    called.add(name)
            pending += [(child, called) for child in ast.iter_child_nodes(node)]
        return found

    @cached_property
    def cycles(self) -> dict[str, str]:
        """Gives the same value for names whose calls lead to each other, by Kosaraju's method."""
        callers: dict[str, list[str]] = {}
        finished: list[str] = []
        path = [("", iter(self.callees))]
        while path:
            caller, callees = path[-1]
            if (name := next(callees, None)) is None:
                finished.append(path.pop()[0])
                continue
            if name not in callers:
                path.append((name, iter(self.callees.get(name, ()))))
            callers.setdefault(name, []).append(caller)
        leaders: dict[str, str] = {}
        for leader in reversed(finished):
            pending = [leader]
            for name in pending:
                if name not in leaders:
                    leaders[name] = leader
                    pending += callers.get(name, ())
        return leaders

    def origin(self, node: ast.expr) -> str:
        """The dotted name of the builtin or import that this global expression is, else the empty string."""
        match node:
            case ast.Attribute(value, attribute):
                base = self.origin(value)
                return base and f"{base}.{attribute}"
            case ast.Name(name) if name not in self.binders:
                return f"builtins.{name}"
            case ast.Name(name) if self.times_bound[name] == 1:
                return imported_names(self.binders[name].node).get(name, "")
        return ""


def is_script_test(test: ast.expr) -> bool:
    return ast.unparse(test) == "__name__ == '__main__'"


def imported_names(node: ast.stmt) -> dict[str, str]:
    """What each name that an import statement binds stands for."""
    match node:
        case ast.Import(aliases):
            tops = [alias.name.partition(".")[0] for alias in aliases]
            return {
                alias.asname or top: alias.name if alias.asname else top
                for alias, top in zip(aliases, tops, strict=True)
            }
        case ast.ImportFrom(module, aliases, level):
            return {
                alias.asname or alias.name: f"{'.' * level}{module or ''}.{alias.name}" for alias in aliases
            }
    return {}
