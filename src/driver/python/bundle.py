"""Gathers a script and the modules beside it that it can import, for `launch.py` to read."""

import ast
import marshal
import os
from collections.abc import Iterator
from importlib.machinery import BuiltinImporter, FrozenImporter

from validity import syntax_error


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
        self.is_all_valid = True

    def add_file(self, name: str, path: str, package: str) -> None:
        source = read(path)
        self.modules[name] = (path, source)
        if syntax_error(path, source):
            self.is_all_valid = False
        else:
            self.pending += imported_names(ast.parse(source), package)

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


def bundle(script: str, source: bytes, precedence: str) -> tuple[object, bytes]:
    """The precedence is `files` if a module's file, once it has changed, is to be used in place of its copy."""
    gathered = Bundle(os.path.dirname(os.path.realpath(script)))
    gathered.add_file("__main__", os.path.join(os.getcwd(), script), "")
    while gathered.pending:
        gathered.add_module(gathered.pending.pop())
    files = {name: path for name, (path, text) in gathered.modules.items() if text is not None}
    del files["__main__"]
    # JSON cannot hold a path that is not text, so such a module is not compiled.
    imported = [(name, path) for name, path in files.items() if path.isprintable()]
    answer = {"is_all_valid": gathered.is_all_valid, "imported": imported}
    return answer, marshal.dumps((gathered.root, gathered.modules, precedence == "files"))
