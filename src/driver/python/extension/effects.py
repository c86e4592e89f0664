"""Finds what a top-level statement uses, and refuses whatever the twin could not do exactly."""

import ast
import copy
from collections.abc import Iterable, Iterator

from . import policy
from .model import Module, NotNative, Statement
from .shapes import only_stores_parameters

LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# In a `finally`, these drop the exception.
SWALLOWERS = (ast.Return, ast.Break, ast.Continue)


class Effects:
    """What one top-level statement needs, not counting what its dependencies need."""

    def __init__(self, module: Module, statement: Statement) -> None:
        self.module = module
        self.statement = statement
        self.names = set(statement.rebinds)
        """The module's variables and definitions that it uses."""
        self.escaping: set[str] = set()
        """Those of them that, if they are containers, it may change or hand on."""
        self.library_names: set[str] = set()
        """The builtins and names in library modules that it reads, in dotted form."""
        self.running_names: set[str] = set()
        """Those of them that are not only in annotations."""
        self.recursive_calls: list[ast.Call] = []
        self.streams: list[tuple[ast.expr, str]] = []
        self.prints = False
        self.loops: list[ast.AST] = []
        self.stored_names: set[str] = set()
        self.stores: list[ast.Attribute] = []
        """Its stores to attributes. Only the types of their objects can tell whether CPython shares those."""
        self.catches_interrupts = False
        self.minds_signals = False
        """Whether it could see an exception that a signal handler raises in a loop."""
        self.watches_writes = False
        """Whether it could see an exception from `print`."""
        self.loop_tests: list[ast.expr] = []
        """The conditions of its `while` loops. Another thread may change what one reads, to end the loop."""
        self.makes_caches: ast.expr | None = None
        self.makes_lookup_errors: ast.expr | None = None
        """Where it makes an `AttributeError` or a `NameError` itself."""

        root = statement.node
        self.copied_import = self.usable_part(root) if isinstance(root, ast.Import | ast.ImportFrom) else None
        for node in self.evaluated_nodes(statement.node):
            self.visit(node)

    def evaluated_nodes(self, root: ast.AST) -> Iterator[ast.AST]:
        pending = [root]
        while pending:
            node = pending.pop()
            yield node
            annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
            is_skipped = annotation is not None and self.module.annotations_are_text
            if is_skipped and isinstance(self.statement.parents.get(node), ast.ClassDef):
                self.keep_field_markers(node)
            children = ast.iter_child_nodes(node)
            pending += reversed([child for child in children if not (is_skipped and child is annotation)])

    def keep_field_markers(self, member: ast.AST) -> None:
        """`dataclass` looks up `ClassVar` and `InitVar`, even in an annotation that is never evaluated."""
        for node in ast.walk(member.annotation) if isinstance(member, ast.AnnAssign) else []:
            if isinstance(node, ast.Name) and self.module.origin(node).startswith(("typing", "dataclasses")):
                self.names.add(node.id)

    def usable_part(self, node: ast.Import | ast.ImportFrom) -> ast.stmt:
        """The import without the names that native code may not use. Any use of those is refused."""

        def is_usable(module: str) -> bool:
            return module in policy.MODULES and module.partition(".")[0] != self.module.name.partition(".")[0]

        part = copy.copy(node)
        if isinstance(node, ast.Import):
            source = node.names[0].name
            part.names = [alias for alias in node.names if is_usable(alias.name)]
        else:
            source = "." * node.level + (node.module or "")
            part.names = [
                alias for alias in node.names if is_usable(source) and policy.allows(source, alias.name)
            ]
        if not part.names:
            raise NotNative(node, f"native code in an extension cannot use this from the module `{source}`")
        return part

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, LOOPS):
            self.loops.append(node)
        match node:
            case ast.Name(name, ast.Load()) if name in self.statement.reads:
                self.visit_global(node)
            case ast.Attribute(_, name) if name in policy.INTERNAL_ATTRIBUTES:
                raise NotNative(node, f"`{name}` belongs to CPython")
            case ast.Attribute(_, "__init__") if not self.initialises_self(node):
                raise NotNative(node, "this may change an object that CPython shares")
            case ast.Attribute(_, _, ast.Store() | ast.Del()):
                self.stored_names.add(node.attr)
                if not self.is_in_plain_constructor(node):
                    self.stores.append(node)
            case ast.Import() | ast.ImportFrom() | ast.ClassDef() if node is not self.statement.node:
                raise NotNative(node, "only the module's own body may import, or define a class")
            case ast.ExceptHandler():
                self.visit_handler(node)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if self.may_recurse(name, node):
                self.recursive_calls.append(node)
            case ast.While(test):
                self.loop_tests.append(test)
            case ast.With(_, body):
                self.watches_writes = True
                self.minds_signals |= self.may_pause(body)
            case ast.Try(body, handlers, otherwise, final):
                self.minds_signals |= self.may_pause([*body, *handlers, *otherwise] if final else body)
                leaves = (each for statement in final for each in ast.walk(statement))
                self.catches_interrupts |= any(isinstance(each, SWALLOWERS) for each in leaves)
            case ast.Raise(None) if not isinstance(
                self.enclosing(node, ast.ExceptHandler), ast.ExceptHandler
            ):
                raise NotNative(node, "this raises whatever the caller is handling")

    def may_pause(self, body: Iterable[ast.AST]) -> bool:
        """Whether the code loops, yields, or calls what may be a function of the module."""
        for node in (node for statement in body for node in ast.walk(statement)):
            match node:
                case ast.Call(ast.Name(name)) if name in self.statement.reads:
                    if name in self.module.binders and not self.module.origin(node.func):
                        return True
                case ast.Call(ast.Attribute(_, name)):
                    if name in self.module.callees:
                        return True
                case _ if isinstance(node, (*LOOPS, ast.Call, ast.Yield, ast.YieldFrom)):
                    return True
        return False

    def may_recurse(self, callee: str, call: ast.Call) -> bool:
        """Whether the call may lead back to its function. One call in each such cycle is enough."""
        caller = self.function_around(call)
        if "__init__" in (caller, callee) or callee > caller:
            return False
        return self.module.cycles.get(callee, callee) == self.module.cycles.get(caller, caller)

    def visit_global(self, name: ast.Name) -> None:
        if name.id in self.module.binders:
            self.names.add(name.id)
            if not self.is_only_read(name, set()):
                self.escaping.add(name.id)
        elif name.id not in policy.BUILTINS and not (
            name.id == "hash" and self.function_around(name) == "__hash__"
        ):
            raise NotNative(name, f"native code in an extension cannot use `{name.id}`")

        node: ast.expr = name
        while self.module.origin(node) in policy.MODULES:
            parent = self.statement.parents[node]
            if not isinstance(parent, ast.Attribute):
                raise NotNative(node, "a module is used as a value")
            node = parent
        if origin := self.module.origin(node):
            self.visit_library_name(node, origin)

    def visit_library_name(self, node: ast.expr, origin: str) -> None:
        module, _, name = origin.rpartition(".")
        parent = self.statement.parents[node]
        if module != "builtins" and not policy.allows(module, name):
            raise NotNative(node, f"native code in an extension cannot use `{origin.lstrip('.')}`")
        self.library_names.add(origin)
        if not self.is_in_annotation(node):
            self.running_names.add(origin)
        if origin == "sys.argv" and not self.is_only_read(node, set()):
            raise NotNative(node, "`sys.argv` is shared with CPython, and this may change it")
        if origin in policy.MUTATING_DECORATORS and not self.decorates_a_fresh_object(node):
            raise NotNative(node, f"`{name}` may change an object that CPython shares")
        if origin in policy.CACHES and self.enclosing(node) and not self.is_decorator(node):
            self.makes_caches = node
        is_made = isinstance(parent, ast.Raise | ast.ClassDef) or self.is_called(node)
        if origin in ("builtins.AttributeError", "builtins.NameError") and is_made:
            self.makes_lookup_errors = node
        if origin in policy.STREAMS:
            is_written = isinstance(parent, ast.Attribute) and parent.attr in ("write", "flush")
            if not is_written and not (isinstance(parent, ast.keyword) and parent.arg == "file"):
                raise NotNative(node, f"native code in an extension can only write to `{origin}`")
            self.streams.append((node, origin))
        self.prints |= origin == "builtins.print" or origin in policy.STREAMS
        self.catches_interrupts |= origin == "contextlib.suppress"

    def is_in_annotation(self, node: ast.AST) -> bool:
        while parent := self.statement.parents.get(node):
            if node in (getattr(parent, "annotation", None), getattr(parent, "returns", None)):
                return True
            node = parent
        return False

    def is_decorator(self, node: ast.expr) -> bool:
        call = self.statement.parents[node] if self.is_called(node) else node
        return call in getattr(self.statement.parents[call], "decorator_list", [])

    def decorates_a_fresh_object(self, node: ast.expr) -> bool:
        parent = self.statement.parents[node]
        if isinstance(parent, ast.Call) and self.is_called(node):
            node, parent = parent, self.statement.parents[parent]
        decorators = getattr(parent, "decorator_list", [])
        return node in decorators and (node is decorators[-1] or parent is self.statement.node)

    def is_only_read(self, table: ast.expr, aliases: set[str]) -> bool:
        """Whether this use of a container only looks at it. `aliases` are the variables already followed."""
        parent = self.statement.parents[table]
        match parent:
            case ast.Subscript(value, _, ast.Load()) | ast.For(_, value) | ast.comprehension(_, value):
                return value is table
            case ast.Compare(_, [ast.In() | ast.NotIn()], [container]):
                return container is table
            case ast.Attribute(_, method):
                return method in policy.READING_METHODS and self.is_called(parent)
            case ast.Call(ast.Attribute(ast.Constant(str()), "join")) | ast.Starred() | ast.FormattedValue():
                return True
            case ast.IfExp(test) if test is not table:
                return self.is_only_read(parent, aliases)
            case ast.Assign([ast.Name(alias)]) if isinstance(self.enclosing(table), ast.FunctionDef):
                return alias in aliases or self.is_reading_variable(alias, aliases | {alias})
            case ast.Call(ast.Name(name), arguments) if self.is_builtin(name):
                return name in policy.READERS or (name in policy.READERS_OF_ONE and len(arguments) == 1)
        return False

    def is_reading_variable(self, variable: str, aliases: set[str]) -> bool:
        uses = [node for node in self.statement.parents if isinstance(node, ast.Name) and node.id == variable]
        return variable not in self.statement.rebinds and all(
            self.is_only_read(node, aliases)
            if isinstance(node.ctx, ast.Load)
            else not isinstance(self.statement.parents[node], ast.AugAssign)
            for node in uses
        )

    def visit_handler(self, handler: ast.ExceptHandler) -> None:
        for node in handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]:
            name = node.id if isinstance(node, ast.Name) and self.is_class(node) else "BaseException"
            self.catches_interrupts |= name in policy.CATCHES_INTERRUPTS
            self.watches_writes |= name in policy.CATCHES_FAILED_WRITES

    def is_called(self, node: ast.expr) -> bool:
        parent = self.statement.parents[node]
        return isinstance(parent, ast.Call) and parent.func is node

    def is_builtin(self, name: str) -> bool:
        return name in self.statement.reads and name not in self.module.binders and not self.is_local(name)

    def is_local(self, name: str) -> bool:
        """Whether the name is also a variable somewhere in the statement."""
        return any(
            (isinstance(node, ast.arg) and node.arg == name)
            or (isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store))
            or (isinstance(node, ast.FunctionDef) and node.name == name)
            for node in self.statement.parents
        )

    def is_class(self, name: ast.Name) -> bool:
        if name.id not in self.statement.reads or self.is_local(name.id):
            return False
        binder = self.module.binders.get(name.id)
        return binder is None or isinstance(binder.node, ast.ClassDef)

    def enclosing(self, node: ast.AST, *kinds: type) -> ast.AST | None:
        """The nearest function, class or node of these kinds around `node`."""
        found = self.statement.parents.get(node)
        while found and not isinstance(found, (ast.FunctionDef, ast.Lambda, ast.ClassDef, *kinds)):
            found = self.statement.parents.get(found)
        return found

    def function_around(self, node: ast.AST) -> str:
        # Positions within an f-string are not reliable before 3.12.
        return getattr(self.enclosing(node, ast.JoinedStr), "name", "")

    def is_in_plain_constructor(self, node: ast.AST) -> bool:
        function = self.enclosing(node)
        return bool(function and only_stores_parameters(function) and self.is_method(function))

    def is_method(self, function: ast.AST) -> bool:
        return isinstance(self.enclosing(function), ast.ClassDef) and not getattr(
            function, "decorator_list", []
        )

    def initialises_self(self, method: ast.Attribute) -> bool:
        """Whether this is one constructor calling another for the object that is being made."""
        match self.enclosing(method), self.statement.parents[method]:
            case ast.FunctionDef("__init__"), ast.Call(ast.Attribute(ast.Call(ast.Name("super"), []))):
                return self.is_called(method)
            case ast.FunctionDef("__init__", ast.arguments(_, [first, *_])), ast.Call(
                _, [ast.Name(name), *_]
            ):
                return self.is_called(method) and name == first.arg
        return False
