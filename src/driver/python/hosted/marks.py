"""Makes module and class bodies, which CPython runs, give each function its native code as they define it."""

import ast
from types import CodeType

# The shim replaces this constant with a decorator that returns the very function that it is given.
# Where there is no shim the constant is false, which a list hides from the compiler.
INSTALLER = "\0pycc\0install"
STAND_IN = "_pycc_function_"

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Marks = set[tuple[str, int]]

# Their source text is kept, or they are evaluated lazily in a scope of their own.
UNTOUCHED_FIELDS = {"annotation", "returns", "type_params"}
OWN_SCOPES = ("GeneratorExp", "ListComp", "SetComp", "DictComp", "TypeAlias")


def mark(tree: ast.Module) -> Marks:
    """Gives the name and first line of each function that will be installed."""
    marks: Marks = set()
    visit(tree, marks, is_interpreted=True)
    return marks


def visit(node: ast.AST, marks: Marks, is_interpreted: bool) -> ast.AST:
    if type(node).__name__ in OWN_SCOPES or (isinstance(node, ast.expr) and not is_interpreted):
        return node
    for field, value in ast.iter_fields(node):
        is_body = field == "body" and isinstance(node, Definition | ast.ClassDef)
        inside = isinstance(node, ast.ClassDef) if is_body else is_interpreted
        if field in UNTOUCHED_FIELDS:
            continue
        if isinstance(value, ast.AST):
            setattr(node, field, visit(value, marks, inside))
        elif isinstance(value, list):
            value[:] = [visit(each, marks, inside) if isinstance(each, ast.AST) else each for each in value]
    return installed(node, marks) if is_interpreted and isinstance(node, Definition) else node


def installed(function: Definition, marks: Marks) -> ast.AST:
    installer = ast.parse(f"[{INSTALLER!r}][0] or (lambda {STAND_IN}: {STAND_IN})", mode="eval").body
    assert isinstance(installer, ast.BoolOp)
    # The stand-in keeps line 1, so that a body's functions all share its code.
    for node in (installer, *ast.walk(installer.values[0])):
        ast.copy_location(node, function)
    if isinstance(function, ast.Lambda):
        marks.add(("<lambda>", function.lineno))
        return ast.copy_location(ast.Call(installer, [function], []), function)
    function.decorator_list.append(installer)
    marks.add((function.name, function.decorator_list[0].lineno))
    return function


def is_stand_in(code: CodeType) -> bool:
    return code.co_varnames == (STAND_IN,)
