"""Decides whether a top-level statement can run twice, once in each world, and leave equal values.

The loader checks the values too, so a mistake here costs speed and not correctness.
"""

import ast
from enum import Enum, auto

from . import policy
from .model import Module, NotNative, Statement


class Kind(Enum):
    IMMUTABLE = auto()
    TABLE = auto()
    """A list, dict or set of immutable values, which native code may read but not keep or change."""


class Constants:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.kinds: dict[Statement, Kind] = {}
        self.shared_classes: set[str] = set()
        """The classes that have an instance which lives as long as the module."""

    def kind(self, statement: Statement) -> Kind:
        if statement not in self.kinds:
            # A definition may mention itself, as a recursive type alias does.
            self.kinds[statement] = Kind.IMMUTABLE
            try:
                self.kinds[statement] = self.classify(statement)
            except NotNative:
                del self.kinds[statement]
                raise
        return self.kinds[statement]

    def classify(self, statement: Statement) -> Kind:
        node = statement.node
        if any(self.module.statements_on_line[line] > 1 for line in statement.lines):
            raise NotNative(node, "this definition shares a line with another statement")
        match node:
            case ast.Import() | ast.ImportFrom():
                pass
            case ast.FunctionDef():
                self.check_function(node)
            case ast.ClassDef():
                self.check_class(node)
            case ast.Assign([ast.Name()], value) | ast.AnnAssign(ast.Name(), _, ast.expr() as value):
                return self.expression(value)
            case _:
                raise NotNative(node, "this is not a plain definition of one name")
        return Kind.IMMUTABLE

    def check_function(self, node: ast.FunctionDef) -> None:
        self.check_decorators(node)
        self.require_immutable(*node.args.defaults, *node.args.kw_defaults)

    def check_decorators(self, node: ast.FunctionDef | ast.ClassDef) -> None:
        for decorator in node.decorator_list:
            function = decorator.func if isinstance(decorator, ast.Call) else decorator
            is_accessor = isinstance(function, ast.Attribute) and function.attr in ("setter", "deleter")
            if not is_accessor and self.module.origin(function) not in policy.STATELESS_DECORATORS:
                raise NotNative(decorator, "this decorator may keep state that CPython shares")

    def check_class(self, node: ast.ClassDef) -> None:
        self.check_decorators(node)
        self.require_immutable(*node.bases, *(keyword.value for keyword in node.keywords))
        for member in node.body:
            match member:
                case ast.FunctionDef(name) if name in policy.HOOKS:
                    raise NotNative(member, f"`{name}` runs outside native calls")
                case ast.FunctionDef():
                    self.check_function(member)
                case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(ast.Name(), _, None):
                    pass
                case ast.AnnAssign(ast.Name(), _, ast.Call(function, [], keywords)) if (
                    self.module.origin(function) == "dataclasses.field"
                ):
                    options = (keyword.value for keyword in keywords)
                    self.require_immutable(*(each for each in options if not isinstance(each, ast.Lambda)))
                case ast.Assign([ast.Name()], value) | ast.AnnAssign(ast.Name(), _, ast.expr() as value):
                    self.require_immutable(value)
                case _:
                    raise NotNative(member, "this is not a plain member of a class")

    def require_immutable(self, *nodes: ast.expr | None) -> None:
        for node in nodes:
            if node and self.expression(node) is not Kind.IMMUTABLE:
                raise NotNative(node, "this mutable value is shared with CPython")

    def expression(self, node: ast.expr) -> Kind:
        match node:
            case ast.Constant():
                pass
            case ast.Name():
                binder = self.module.binder(node)
                if binder and self.kind(binder) is Kind.TABLE:
                    raise NotNative(node, f"this is made from `{node.id}`, which is mutable")
            case ast.Attribute(value) | ast.UnaryOp(_, value) if self.module.origin(node) != "sys.argv":
                self.require_immutable(value)
            case ast.BinOp(left, _, right):
                self.require_immutable(left, right)
            case ast.Tuple(items):
                self.require_immutable(*items)
            case ast.Subscript(value, index):
                # The parameters of a `Callable` are written as a list.
                for part in index.elts if isinstance(index, ast.Tuple) else [index]:
                    self.expression(part)
                self.require_immutable(value)
            case ast.List(items) | ast.Set(items) if len(items) <= policy.LARGEST_TABLE:
                self.require_immutable(*items)
                return Kind.TABLE
            case ast.Dict(keys, values) if len(keys) <= policy.LARGEST_TABLE and all(keys):
                self.require_immutable(*keys, *values)
                return Kind.TABLE
            case ast.Call(ast.Attribute(ast.Constant(str(text)), "split"), arguments, []) if (
                len(text.split()) <= policy.LARGEST_TABLE
            ):
                self.require_immutable(*arguments)
                return Kind.TABLE
            case ast.Call(function, arguments, keywords) if self.makes_constants(function):
                for argument in arguments:
                    self.expression(argument)
                self.require_immutable(*(keyword.value for keyword in keywords))
            case _:
                raise NotNative(node, "this value is computed on import, or is mutable")
        return Kind.IMMUTABLE

    def makes_constants(self, function: ast.expr) -> bool:
        origin = self.module.origin(function)
        if origin in policy.CONSTANT_MAKERS or origin.startswith("math."):
            return True
        binder = self.module.binder(function) if isinstance(function, ast.Name) else None
        if binder and isinstance(binder.node, ast.ClassDef) and self.is_record(binder.node):
            self.shared_classes.add(binder.node.name)
            return True
        return False

    def is_record(self, node: ast.ClassDef) -> bool:
        """Whether making an instance only stores the arguments."""
        decorators = [each.func if isinstance(each, ast.Call) else each for each in node.decorator_list]
        markers = [self.module.origin(each) for each in [*decorators, *node.bases]]
        methods = [member for member in node.body if isinstance(member, ast.FunctionDef)]
        return markers in ([], ["dataclasses.dataclass"], ["typing.NamedTuple"]) and all(
            only_stores_parameters(method)
            for method in methods
            if method.name in ("__init__", "__new__", "__post_init__", "__setattr__")
        )


def only_stores_parameters(function: ast.AST) -> bool:
    """Whether this is an `__init__` made of nothing but `self.name = parameter`."""
    if not (isinstance(function, ast.FunctionDef) and function.name == "__init__" and function.args.args):
        return False
    for statement in function.body:
        match statement:
            case ast.Expr(ast.Constant()):
                pass
            case ast.Assign([ast.Attribute(ast.Name(owner))], ast.Name()) if (
                owner == function.args.args[0].arg
            ):
                pass
            case _:
                return False
    return not function.args.posonlyargs
