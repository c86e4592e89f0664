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


def undefined_names(tree: ast.AST) -> set[str]:
    """Those that are read and that nothing binds, in whatever scope."""
    read, bound = set(), set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Load()):
                read.add(name)
            case ast.alias(name, alias):
                bound.add(alias or name)
            case _:
                bound.update(getattr(node, field, "") for field in ("id", "arg", "name"))
    return read - bound


def shrink(source: str, still_fails: Callable[[str], bool]) -> str:
    """Removes statements, and unwraps compound ones, for as long as the failure stays."""
    tree = ast.parse(source)
    before, undefined = None, undefined_names(tree)

    def is_better() -> bool:
        """A `NameError` would be another failure than the one that is sought."""
        return (
            ast.unparse(tree) != now and undefined_names(tree) <= undefined and still_fails(ast.unparse(tree))
        )

    while (now := ast.unparse(tree)) != before:
        before = now
        for suite in suites(tree):
            for index in reversed(range(len(suite))):
                original, statement = suite[:], suite[index]
                removed: list[ast.stmt] = [] if len(suite) > 1 else [ast.Pass()]
                is_wrapper = isinstance(statement, ast.Try | ast.If | ast.With | ast.For | ast.While)
                for replacement in [removed, getattr(statement, "body", [])][: 1 + is_wrapper]:
                    suite[index : index + 1] = replacement
                    if is_better():
                        now = ast.unparse(tree)
                        break
                    suite[:] = original
    return now
