"""Gathers a script and the modules beside it that it can import, without running any of them.

Prints a line of JSON that lists their syntax errors, then the marshalled bundle that `launch.py` reads.
"""

import ast
import json
import marshal
import os
import sys
import warnings
from collections.abc import Iterator
from importlib.machinery import BuiltinImporter, FrozenImporter

errors: list[dict[str, object]] = []


def parse(path: str, source: bytes) -> ast.Module:
    try:
        compile(source, path, "exec", dont_inherit=True)
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        errors.append(
            {
                "path": path,
                "message": getattr(error, "msg", None) or str(error) or "the source is too complex",
                "line": max(getattr(error, "lineno", None) or 1, 1),
                "column": max(getattr(error, "offset", None) or 1, 1),
            }
        )
        return ast.Module([], [])


def imported_names(tree: ast.Module, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package.rsplit(".", node.level - 1)[0] if node.level else ""
            module = ".".join(filter(None, [base, node.module]))
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


class Bundle:
    """Maps each module's name to its path and source. A namespace package has a folder and no source."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.modules: dict[str, tuple[str, bytes | None]] = {}
        self.pending: list[str] = []

    def add_file(self, name: str, path: str, package: str) -> None:
        source = read(path)
        self.modules[name] = (path, source)
        self.pending += imported_names(parse(path, source), package)

    def add_module(self, name: str) -> bool:
        """Adds the module if it is local, and tells whether it is."""
        if name in self.modules:
            return True
        parent = name.rpartition(".")[0]
        if BuiltinImporter.find_spec(name) or FrozenImporter.find_spec(name):
            return False
        if not name or (parent and not self.add_module(parent)):
            return False
        stem = os.path.join(self.root, *name.split("."))
        initialiser = os.path.join(stem, "__init__.py")
        if os.access(initialiser, os.R_OK):
            self.add_file(name, initialiser, name)
            # A package often imports its own modules by computed names.
            self.pending += (f"{name}.{entry.removesuffix('.py')}" for entry in sorted(os.listdir(stem)))
        elif os.path.isfile(stem + ".py") and os.access(stem + ".py", os.R_OK):
            self.add_file(name, stem + ".py", parent)
        elif os.path.isdir(stem) and not name.endswith("__pycache__"):
            self.modules[name] = (stem, None)
        return name in self.modules


def main(script: str) -> None:
    warnings.simplefilter("ignore")
    bundle = Bundle(os.path.dirname(os.path.realpath(script)))
    bundle.add_file("__main__", os.path.join(os.getcwd(), script), "")
    main_is_valid = not errors
    while bundle.pending:
        bundle.add_module(bundle.pending.pop())
    print(json.dumps({"main_is_valid": main_is_valid, "errors": errors}), flush=True)
    sys.stdout.buffer.write(marshal.dumps((bundle.root, bundle.modules)))


main(sys.argv[1])
