"""Marshals a module's code so that each constant set keeps the order that it has when run from source.

`marshal` sorts a set's items, and reads them back by adding each in turn. So such a set is written as a list of
its items in the right turn, and the list's type code is then changed.
"""

import ast
import marshal
import re
import sys
from collections.abc import Iterator
from functools import cached_property
from types import CodeType
from typing import Any

# Starts each such list. No constant can be this object, which is written as one `S`.
MARK = [StopIteration] * 32
MARKED_LIST = re.compile(rb"(?s)([\x5b\xdb])(...\x00)S{32}")
UNFOLDED = (ast.Name, ast.Await, ast.Yield, ast.YieldFrom)
FROZENSET, IS_SHARED = ord(">"), 0x80


def dumps(code: CodeType, extra: Any, tree: ast.Module) -> bytes:
    """The pair of `code`, which was compiled from `tree`, and `extra`."""

    def as_frozenset(found: re.Match[bytes]) -> bytes:
        length = int.from_bytes(found[2], "little") - len(MARK)
        return bytes([FROZENSET | found[1][0] & IS_SHARED]) + length.to_bytes(4, "little")

    sets = ConstantSets(tree)
    patched, count = MARKED_LIST.subn(as_frozenset, marshal.dumps((sets.listed_in(code), extra)))
    if count != sets.count:
        raise ValueError("a constant has the form of a marked list")
    return patched


class ConstantSets:
    def __init__(self, tree: ast.Module) -> None:
        self.tree = tree
        self.count = 0

    def listed_in(self, code: CodeType) -> CodeType:
        def stand_in(constant: object) -> object:
            if isinstance(constant, CodeType):
                return self.listed_in(constant)
            if isinstance(constant, frozenset) and has_stable_hash(constant):
                for turn in self.turns(constant):
                    self.count += 1
                    return [*MARK, *turn]
            return constant

        before, constants = self.count, tuple(map(stand_in, code.co_consts))
        return code if self.count == before else code.replace(co_consts=constants)

    def turns(self, constant: frozenset[object]) -> Iterator[tuple[object, ...]]:
        """The orders of adding that make this very set. Before 3.14 the compiler makes each set twice."""
        for written in self.displays.get(constant, ()):
            remade = tuple(frozenset(written))
            for turn in (remade, written) if sys.version_info < (3, 14) else (written, remade):
                if spelling(frozenset(turn)) == spelling(constant):
                    yield turn

    @cached_property
    def displays(self) -> dict[frozenset[object], list[tuple[object, ...]]]:
        """The items of each set display that the compiler can fold, as they are written."""
        found: dict[frozenset[object], list[tuple[object, ...]]] = {}
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Set) and not any(isinstance(each, UNFOLDED) for each in ast.walk(node)):
                items = ast.Expression(ast.copy_location(ast.Tuple(node.elts, ast.Load()), node))
                for folded in compile(items, "", "eval").co_consts:
                    if isinstance(folded, tuple) and len(folded) == len(node.elts):
                        found.setdefault(frozenset(folded), []).append(folded)
        return found


def spelling(items: frozenset[object]) -> bytes:
    """Tells `1` from `1.0` and `True`. This version of the format has no back references."""
    return marshal.dumps(tuple(items), 2)  # type: ignore[arg-type]


def has_stable_hash(value: object) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(has_stable_hash, value))
    return isinstance(value, int | float | complex) or (value is None and sys.version_info >= (3, 12))
