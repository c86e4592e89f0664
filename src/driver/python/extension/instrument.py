"""Compiles the module for CPython, with a native attempt at the start of each entry.

Each call to the loader is made through a placeholder constant, which the loader replaces with a hook.
So the module gains no global, and an entry stays an ordinary function with its own frame and signature.
"""

import ast

from .loader import PLACEHOLDER
from .model import Module
from .plan import Entry, needed_by

# `marshal` and `pickle` turn a hook into plain `bytes`, whose `hex` is a method. A hook answers with itself to decline the
# call. An exception from native code comes with a traceback that already has this function in it.
ATTEMPT = """
if HOOK.hex is None:
    try:
        RESULT = HOOK.native({arguments})
    except:
        HOOK.drop_frame()
        raise
    if RESULT is not HOOK:
        return RESULT
    del RESULT
"""


class Filler(ast.NodeTransformer):
    """Fills in a template, and puts all of it at the position of `place`."""

    def __init__(self, place: ast.stmt, parts: dict[str, ast.expr | str]) -> None:
        self.place = place
        self.parts = parts

    def visit_Name(self, node: ast.Name) -> ast.expr:
        part = self.parts[node.id]
        return ast.Name(part, node.ctx) if isinstance(part, str) else part

    def fill(self, template: str) -> list[ast.stmt]:
        tree = self.visit(ast.parse(template))
        for node in ast.walk(tree):
            if isinstance(node, ast.stmt | ast.expr | ast.ExceptHandler):
                node.lineno = node.end_lineno = self.place.lineno
                node.col_offset = node.end_col_offset = self.place.col_offset
        body: list[ast.stmt] = tree.body
        return body


def placeholder(name: str) -> ast.expr:
    return ast.Constant(PLACEHOLDER + name)


def instrumented(module: Module, entries: list[Entry]) -> ast.Module:
    tree = ast.parse(module.source)
    position = {statement.node: index for index, statement in enumerate(module.statements)}
    for number, entry in enumerate(entries):
        function = tree.body[position[entry.function]]
        assert isinstance(function, ast.FunctionDef)
        parameters = {f"ARGUMENT{index}": each.arg for index, each in enumerate(entry.parameters)}
        filler = Filler(function, {"RESULT": ".native", "HOOK": placeholder(f"entry {number}"), **parameters})
        start = 0 if ast.get_docstring(function, clean=False) is None else 1
        function.body[start:start] = filler.fill(ATTEMPT.format(arguments=", ".join(parameters)))
    for number, each in reversed(list(enumerate(needed_by(entries)))):
        index = position[each.statement.node]
        filler = Filler(tree.body[index], {"HOOK": placeholder("remember")})
        tree.body[index + 1 : index + 1] = filler.fill(f"HOOK.hex or HOOK.native({number})")
    return tree
