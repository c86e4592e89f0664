"""Makes a failing program small."""

import ast
from collections.abc import Callable, Iterator


def suites(tree: ast.AST) -> Iterator[list[ast.stmt]]:
    """The program's own code comes before its prelude, most of which can go once that is small."""
    pending = [tree]
    while pending:
        node = pending.pop()
        for field in ("body", "orelse", "finalbody"):
            if isinstance(suite := getattr(node, field, None), list) and suite:
                yield suite
        pending.extend(ast.iter_child_nodes(node))


def shrink(source: str, still_fails: Callable[[str], bool]) -> str:
    """Removes statements, and unwraps compound ones, for as long as the failure stays."""
    tree = ast.parse(source)
    before = None
    while (now := ast.unparse(tree)) != before:
        before = now
        for suite in suites(tree):
            for index in reversed(range(len(suite))):
                original, statement = suite[:], suite[index]
                removed: list[ast.stmt] = [] if len(suite) > 1 else [ast.Pass()]
                is_wrapper = isinstance(statement, ast.Try | ast.If | ast.With | ast.For | ast.While)
                for replacement in [removed, getattr(statement, "body", [])][: 1 + is_wrapper]:
                    suite[index : index + 1] = replacement
                    if ast.unparse(tree) != now and still_fails(ast.unparse(tree)):
                        now = ast.unparse(tree)
                        break
                    suite[:] = original
    return now
