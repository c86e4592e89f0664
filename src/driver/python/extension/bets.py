"""Turns what a parameter's annotation or default suggests into native code that reads such an argument.

A bet is never trusted: the code raises if the argument is anything else, and CPython runs the call.
"""

import ast
from types import EllipsisType

from .model import Module, NotNative

SCALARS = {f"builtins.{name}": name for name in ("bool", "bytes", "float", "int", "str")}
TUPLES = ("builtins.tuple", "typing.Tuple")
DEEPEST = 8

Alternative = tuple[str, str]
"""The name of a type, and an expression that reads a value of it."""


def defaults_of(function: ast.FunctionDef) -> list[tuple[ast.arg, ast.expr | None]]:
    arguments = function.args
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + [*arguments.defaults]
    return list(zip(positional + arguments.kwonlyargs, defaults + arguments.kw_defaults, strict=True))


def first_unannotated(function: ast.FunctionDef) -> ast.arg | None:
    """A parameter whose type could only be guessed from its uses."""
    return next((each for each, default in defaults_of(function) if not (each.annotation or default)), None)


def refusal(parameter: ast.arg) -> NotNative:
    reason = (
        f"`{parameter.arg}` is not annotated as an int, float, bool, str, bytes or None, "
        "or as a tuple or union of those"
    )
    return NotNative(parameter, reason)


def readers(module: Module, function: ast.FunctionDef) -> list[str]:
    reads = []
    for position, (parameter, default) in enumerate(defaults_of(function)):
        found = of_annotation(module, parameter.annotation, DEEPEST) if parameter.annotation else []
        if default and (found or not parameter.annotation):
            found += of_default(module, default)
        if not parameter.annotation and not (found and default and ast.unparse(default) != "None"):
            found += of_calls(module, function, position) or of_uses(module, function, parameter.arg)
        if not found:
            raise refusal(parameter)
        reads.append(choice(found))
    return reads


def of_calls(module: Module, function: ast.FunctionDef, position: int) -> list[Alternative]:
    """From the constants that the module itself passes."""
    calls = (call for call in module.calls.get(function.name, ()) if position < len(call.args))
    return [each for call in calls for each in of_default(module, call.args[position])]


def of_uses(module: Module, function: ast.FunctionDef, name: str) -> list[Alternative]:
    """An int, if the function counts or computes with it as with one."""

    def is_it(node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and node.id == name

    def is_int(node: ast.expr) -> bool:
        return isinstance(node, ast.Constant) and type(node.value) is int

    for node in ast.walk(function):
        match node:
            case ast.Call(callee, arguments) if module.origin(callee) == "builtins.range":
                if any(is_it(each.left if isinstance(each, ast.BinOp) else each) for each in arguments):
                    return scalar("int")
            case ast.BinOp(left, operator, right) | ast.AugAssign(left, operator, right):
                if is_it(left) and is_int(right) and not isinstance(operator, ast.Mult | ast.Div | ast.Pow):
                    return scalar("int")
    return []


def choice(alternatives: list[Alternative]) -> str:
    *others, (_, last) = dict(reversed(alternatives)).items()
    return (
        "("
        + "".join(f"{read} if host.next_is(host.{name.upper()}) else " for name, read in others)
        + last
        + ")"
    )


def scalar(name: str) -> list[Alternative]:
    return [(name, f"host.take_{name}()")]


def value_of(module: Module, name: str) -> ast.expr | None:
    statement = module.binders.get(name)
    return (
        statement.node.value if statement and isinstance(statement.node, ast.Assign | ast.AnnAssign) else None
    )


def of_default(module: Module, node: ast.expr) -> list[Alternative]:
    try:
        value = ast.literal_eval((value_of(module, node.id) if isinstance(node, ast.Name) else None) or node)
    except (ValueError, TypeError):
        return []
    name = "none" if value is None else SCALARS.get(f"builtins.{type(value).__name__}")
    return scalar(name) if name else []


def of_annotation(module: Module, node: ast.expr, depth: int) -> list[Alternative]:
    """Empty if the annotation allows anything that cannot be copied."""

    def union(*members: ast.expr) -> list[Alternative]:
        each = [of_annotation(module, member, depth - 1) for member in members]
        return [one for some in each for one in some] if all(each) else []

    if depth == 0:
        return []
    if name := SCALARS.get(module.origin(node)):
        return scalar(name)
    match node:
        case ast.Constant(None):
            return scalar("none")
        case ast.Constant(str(text)):
            try:
                return union(ast.parse(text, mode="eval").body)
            except (SyntaxError, ValueError):
                return []
        case ast.Name(alias) if value := value_of(module, alias):
            return union(value)
        case ast.BinOp(left, ast.BitOr(), right):
            return union(left, right)
        case ast.Subscript(generic, index):
            items = index.elts if isinstance(index, ast.Tuple) else [index]
            match module.origin(generic), items:
                case "typing.Optional", [item]:
                    return union(item, ast.Constant(None))
                case "typing.Union", _:
                    return union(*items)
                case origin, [item, ast.Constant(EllipsisType())] if origin in TUPLES:
                    if read := union(item):
                        return [("tuple", f"tuple([{choice(read)} for _ in range(host.take_tuple())])")]
                case origin, _ if origin in TUPLES and all(reads := [union(item) for item in items]):
                    fields = "".join(f"{choice(read)}, " for read in reads)
                    return [("tuple", f"(host.take_tuple_of({len(items)}), ({fields}))[1]")]
    return []
