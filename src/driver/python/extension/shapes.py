"""Works out from a class's source which attributes its instances get, and in what order.

The twin keeps no order, so it can only hand CPython an instance whose `__dict__` is always in the same one.
"""

import ast
from collections.abc import Collection, Sequence

from .model import Module

RECORD_MARKERS: tuple[list[str], ...] = ([], ["dataclasses.dataclass"], ["typing.NamedTuple"])
CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "__setattr__")


class Irregular(Exception):
    """The order of an instance's attributes may vary."""


def lineage(module: Module, node: ast.ClassDef) -> list[ast.ClassDef]:
    """The class, and then its ancestors in the module."""
    names = (base.value if isinstance(base, ast.Subscript) else base for base in node.bases)
    binders = (module.binders.get(name.id) for name in names if isinstance(name, ast.Name))
    parents = [each.node for each in binders if each and isinstance(each.node, ast.ClassDef)]
    earlier = (parent for parent in parents if parent.lineno < node.lineno)
    return [node, *(each for parent in earlier for each in lineage(module, parent))]


def own_markers(module: Module, node: ast.ClassDef) -> list[str]:
    """What its decorators and bases are in the library."""
    decorators = [each.func if isinstance(each, ast.Call) else each for each in node.decorator_list]
    return [module.origin(each) for each in [*decorators, *node.bases]]


def markers(module: Module, node: ast.ClassDef) -> list[str]:
    return [marker for each in lineage(module, node) for marker in own_markers(module, each)]


def methods(node: ast.ClassDef) -> dict[str, ast.FunctionDef]:
    return {member.name: member for member in node.body if isinstance(member, ast.FunctionDef)}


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


def is_record(module: Module, node: ast.ClassDef, stored_names: Collection[str]) -> bool:
    """Whether making an instance only stores the arguments, which nothing then changes."""
    order = attribute_order(module, node)
    constructors = (method for name, method in methods(node).items() if name in CONSTRUCTORS)
    return (
        own_markers(module, node) in RECORD_MARKERS
        and all(map(only_stores_parameters, constructors))
        and order is not None
        and not any(name in stored_names for name in order)
    )


def attribute_order(module: Module, node: ast.ClassDef) -> list[str] | None:
    """The attributes that construction sets in a fixed order. An instance that gets any other is irregular too."""
    classes = lineage(module, node)
    is_chain = all(len(lineage(module, each)) == len(classes) - index for index, each in enumerate(classes))
    members = {name: method for each in reversed(classes) for name, method in methods(each).items()}
    if not is_chain or "__new__" in members or "__setattr__" in members:
        return None
    # Updating CPython's dicts and sets calls these.
    if not all(is_inert(module, members[name]) for name in ("__hash__", "__eq__") if name in members):
        return None
    construction = Construction(module, classes)
    try:
        construction.call("__init__", 0)
    except Irregular:
        pass
    return construction.order


def is_inert(module: Module, method: ast.FunctionDef) -> bool:
    for node in ast.walk(method):
        is_store = isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load)
        if is_store or isinstance(node, ast.Global):
            return False
        if isinstance(node, ast.Call) and module.origin(node.func) in ("", "builtins.print"):
            return False
    return True


class Construction:
    """Follows a constructor up to the first statement that could set attributes in some other order."""

    def __init__(self, module: Module, classes: list[ast.ClassDef]) -> None:
        self.module = module
        self.classes = classes
        self.order: list[str] = []
        self.active: set[ast.FunctionDef] = set()

    def add(self, name: str, owner: ast.ClassDef) -> None:
        if name.startswith("__") and not name.endswith("__"):
            name = f"_{owner.name.lstrip('_')}{name}"
        if name not in self.order:
            self.order.append(name)

    def is_dataclass(self, node: ast.ClassDef) -> bool:
        return "dataclasses.dataclass" in own_markers(self.module, node)

    def call(self, name: str, start: int) -> None:
        """Follows the method as it is found from this position in the lineage."""
        for position, owner in list(enumerate(self.classes))[start:]:
            if method := methods(owner).get(name):
                return self.follow(method, position)
            if name == "__init__" and self.is_dataclass(owner):
                self.add_fields(position)
                return self.call("__post_init__", 0)
        if name not in CONSTRUCTORS:
            raise Irregular

    def add_fields(self, start: int) -> None:
        for owner in filter(self.is_dataclass, reversed(self.classes[start:])):
            for member in owner.body:
                if isinstance(member, ast.AnnAssign) and isinstance(member.target, ast.Name):
                    text = ast.unparse(member)
                    is_set = "init=False" not in text or "default_factory" in text
                    if is_set and not any(mark in text for mark in ("ClassVar", "InitVar", "KW_ONLY")):
                        self.add(member.target.id, owner)

    def follow(self, method: ast.FunctionDef, position: int) -> None:
        if method.decorator_list or not method.args.args or method.args.posonlyargs or method in self.active:
            raise Irregular
        self.active.add(method)
        this = method.args.args[0].arg
        for statement in method.body:
            match statement:
                case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("super"), []), name)) as call):
                    self.require_harmless([*call.args, *call.keywords], this)
                    self.call(name, position + 1)
                case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), name)) as call) if owner == this:
                    self.require_harmless([*call.args, *call.keywords], this)
                    self.call(name, 0)
                case ast.Expr(
                    ast.Call(ast.Attribute(ast.Name(base), name), [ast.Name(owner), *rest], keywords)
                ) if owner == this and base in (names := [each.name for each in self.classes]):
                    self.require_harmless([*rest, *keywords], this)
                    self.call(name, names.index(base))
                case ast.Assign(targets, value):
                    self.assign(targets, value, this, position)
                case ast.AnnAssign(target, _, ast.expr() as value):
                    self.assign([target], value, this, position)
                case _:
                    self.require_harmless([statement], this)
        self.active.remove(method)

    def assign(self, targets: list[ast.expr], value: ast.expr | None, this: str, position: int) -> None:
        is_loop = getattr(value, "id", "") == this and all(
            ast.unparse(each).rpartition(".")[0] == this for each in targets
        )
        self.require_harmless([value] if value and not is_loop else [], this)
        for target in targets:
            match target:
                case ast.Attribute(ast.Name(owner), name) if owner == this:
                    if any(name in methods(each) for each in self.classes):
                        raise Irregular
                    self.add(name, self.classes[position])
                case ast.Tuple(items) | ast.List(items):
                    self.assign(items, None, this, position)
                case _:
                    self.require_harmless([target], this)

    def require_harmless(self, roots: Sequence[ast.AST], this: str) -> None:
        """It may use the attributes that are already set, and nothing else of the instance."""
        nodes = [node for root in roots for node in ast.walk(root)]
        known = {node.value for node in nodes if isinstance(node, ast.Attribute) and node.attr in self.order}
        for node in nodes:
            if isinstance(node, ast.Return) or (
                isinstance(node, ast.Name) and node.id in (this, "super") and node not in known
            ):
                raise Irregular
