"""Sorts a module's top-level statements into constants, which guards watch, and state, which calls exchange.

The loader checks the values too, so a mistake here costs speed and not correctness.
"""

import ast
from collections.abc import Collection
from enum import Enum, auto

from . import policy
from .effects import Effects
from .model import Module, NotNative, Statement
from .shapes import is_record, markers


class Kind(Enum):
    IMMUTABLE = auto()
    TABLE = auto()
    """A small list, dict or set of immutable values, which the module only reads."""
    STATE = auto()


class Constants:
    def __init__(self, module: Module, effects: Collection[Effects]) -> None:
        self.module = module
        self.kinds: dict[Statement, Kind] = {}
        self.escaping = {name for each in effects for name in each.escaping}
        stores = [store for each in effects for store in each.stores]
        self.stored_names = {store.attr for store in stores}
        self.stored_objects = {store.value.id for store in stores if isinstance(store.value, ast.Name)}
        self.stored_on_classes = {store.attr for store in stores if self.seems_a_class(store.value)}
        self.records: dict[Statement, set[str]] = {}
        """The classes of the constant instances that each statement makes."""
        self.class_variables: dict[Statement, list[str]] = {}
        self.current: list[Statement] = []

    def seems_a_class(self, node: ast.expr) -> bool:
        match node:
            case ast.Name(name) if name in self.module.binders:
                return isinstance(self.module.binders[name].node, ast.ClassDef)
            case ast.Name("cls") | ast.Call(ast.Name("type")) | ast.Attribute(_, "__class__"):
                return True
        return False

    def is_rebound(self, name: str) -> bool:
        return self.module.times_bound[name] > 1 or name in self.module.binders[name].rebinds

    def kind(self, statement: Statement) -> Kind:
        if statement not in self.kinds:
            # A definition may mention itself, as a recursive type alias does.
            self.kinds[statement] = Kind.IMMUTABLE
            self.current.append(statement)
            try:
                self.kinds[statement] = self.classify(statement)
            except NotNative:
                self.records.pop(statement, None)
                del self.kinds[statement]
                if isinstance(statement.node, ast.ClassDef | ast.Import | ast.ImportFrom):
                    raise
                self.kinds[statement] = Kind.STATE
            finally:
                self.current.pop()
        return self.kinds[statement]

    def classify(self, statement: Statement) -> Kind:
        """Raises for anything but a constant."""
        node = statement.node
        for name in filter(self.is_rebound, sorted(statement.binds)):
            if not isinstance(node, ast.Import | ast.ImportFrom):
                raise NotNative(node, f"`{name}` is assigned more than once")
        match node:
            case ast.Import() | ast.ImportFrom():
                pass
            case ast.FunctionDef(name) if name not in self.stored_objects:
                self.check_function(node)
            case ast.ClassDef():
                self.class_variables[statement] = []
                self.check_class(node, self.class_variables[statement])
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                kind = self.expression(value)
                if kind is Kind.TABLE and name in self.escaping:
                    raise NotNative(node, "this may be changed")
                return kind
            case ast.Assign(targets, value) if all(map(is_names, targets)):
                self.require_immutable(value)
            case _ if type(node).__name__ != "TypeAlias":
                raise NotNative(node, "this is not a plain definition")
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

    def check_class(self, node: ast.ClassDef, variables: list[str]) -> None:
        """Collects the members that are state."""
        self.check_decorators(node)
        self.require_immutable(*node.bases, *(keyword.value for keyword in node.keywords))
        for member in node.body:
            try:
                self.check_member(member)
            except NotNative:
                name = self.variable_name(node, member)
                if not name or name.startswith("__"):
                    raise
                variables.append(name)

    def check_member(self, member: ast.stmt) -> None:
        match member:
            case ast.FunctionDef(name) if name in policy.HOOKS:
                raise NotNative(member, f"`{name}` runs outside native calls")
            case ast.FunctionDef():
                self.check_function(member)
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(ast.Name(), _, None):
                pass
            case ast.Assign([ast.Name("__slots__")], value):
                self.expression(value)
            case ast.AnnAssign(ast.Name(), _, ast.Call(function, [], keywords)) if (
                self.module.origin(function) == "dataclasses.field"
            ):
                options = (keyword.value for keyword in keywords)
                self.require_immutable(*(each for each in options if not isinstance(each, ast.Lambda)))
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                if name in self.stored_on_classes:
                    raise NotNative(member, "this is assigned again")
                self.require_immutable(value)
            case _:
                raise NotNative(member, "this is not a plain member of a class")

    def variable_name(self, owner: ast.ClassDef, member: ast.stmt) -> str | None:
        """The member's name, if its value is simply what the class holds under that name."""
        found = markers(self.module, owner)
        if any(each.startswith("enum.") or each == "typing.NamedTuple" for each in found):
            return None
        match member:
            case ast.FunctionDef(name, decorator_list=[first, *_]):
                is_accessor = isinstance(first, ast.Attribute) and not self.module.origin(first)
                return (
                    None if is_accessor or self.module.origin(first) in policy.STATELESS_DECORATORS else name
                )
            case ast.Assign([ast.Name(name)]):
                return name
            case ast.AnnAssign(ast.Name(name), annotation):
                return (
                    name
                    if "dataclasses.dataclass" not in found or "ClassVar" in ast.unparse(annotation)
                    else None
                )
        return None

    def require_immutable(self, *nodes: ast.expr | None) -> None:
        for node in nodes:
            if node and self.expression(node) is not Kind.IMMUTABLE:
                raise NotNative(node, "this mutable value is shared with CPython")

    def expression(self, node: ast.expr) -> Kind:
        match node:
            case ast.Constant():
                pass
            case ast.Name(name):
                binder = self.module.binders.get(name)
                is_variable = name in self.class_variables.get(self.current[-1], ())
                if (
                    is_variable
                    or self.module.origin(node) == "sys.argv"
                    or (binder and self.kind(binder) is not Kind.IMMUTABLE)
                ):
                    raise NotNative(node, f"this is made from `{name}`, which is not a constant")
            case ast.Attribute(value, name) if self.module.origin(node) != "sys.argv":
                self.require_immutable(value)
                if any(name in variables for variables in self.class_variables.values()):
                    raise NotNative(node, f"this is made from `{name}`, which is not a constant")
            case ast.UnaryOp(_, value):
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
                self.require_immutable(*([] if self.module.origin(function) else arguments))
                self.require_immutable(*(keyword.value for keyword in keywords))
            case _:
                raise NotNative(node, "this value is computed on import, or is mutable")
        return Kind.IMMUTABLE

    def makes_constants(self, function: ast.expr) -> bool:
        origin = self.module.origin(function)
        if origin in policy.CONSTANT_MAKERS or origin.startswith("math."):
            return True
        binder = self.module.binders.get(function.id) if isinstance(function, ast.Name) else None
        if not (
            binder
            and isinstance(binder.node, ast.ClassDef)
            and is_record(self.module, binder.node, self.stored_names)
        ):
            return False
        self.records.setdefault(self.current[-1], set()).add(binder.node.name)
        return True


def is_names(target: ast.expr) -> bool:
    return isinstance(target, ast.Name) or (isinstance(target, ast.Tuple) and all(map(is_names, target.elts)))
