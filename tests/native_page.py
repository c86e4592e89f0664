"""Prints `docs/native.md`, from the declarations in `pyrt/lib`."""

import ast
import textwrap
from collections.abc import Iterator
from functools import cache
from pathlib import Path

LIBRARY = Path(__file__).parent.parent / "pyrt" / "lib"

INTRODUCTION = """\
# What is native

<!-- Generated from pyrt/lib by `PYCC_BLESS=1 cargo test --test docs`. -->

A native program can import the Python files beside it, and use the names on this page. `pycc check` refuses any
other module or name. Some of these names accept only their common forms, and `check` reports the others too.
"""


@cache
def body_of(module: str) -> list[ast.stmt]:
    stem = LIBRARY.joinpath(*module.split("."))
    path = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
    return ast.parse(path.read_bytes()).body if path.exists() else []


def bindings(body: list[ast.stmt]) -> dict[str, ast.stmt]:
    found: dict[str, ast.stmt] = {}
    for node in body:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                found[name] = node
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                found[name] = node
            case ast.Import(aliases) | ast.ImportFrom(_, aliases):
                found.update({alias.asname or alias.name: node for alias in aliases})
    return found


def literal(body: list[ast.stmt], name: str) -> ast.expr | None:
    node = bindings(body).get(name)
    return node.value if isinstance(node, ast.Assign) else None


def definition(module: str, name: str) -> tuple[str, ast.stmt | None]:
    """The statement that defines a name, and its module, through any imports."""
    node = bindings(body_of(module)).get(name)
    if isinstance(node, ast.ImportFrom) and node.module and node.module != module:
        original = next(alias.name for alias in node.names if (alias.asname or alias.name) == name)
        return definition(node.module, original)
    return module, node


def is_only_refused(node: ast.stmt | None) -> bool:
    """Whether it is a function that does nothing but refuse the program."""
    match node:
        case ast.FunctionDef(
            _, _, [*before, ast.Expr(ast.Call(ast.Name("unsupported" | "needs_interpreter")))]
        ):
            return all(isinstance(each, ast.Expr) for each in before)
    return False


def missing_members(module: str, name: str) -> set[str]:
    """Those of the class itself and of its hidden bases. A public base has its own row."""
    module, node = definition(module, name)
    if not isinstance(node, ast.ClassDef):
        return set()
    own = literal(node.body, "__unsupported__")
    missing = set(ast.literal_eval(own).split()) if own else set()
    for base in node.bases:
        if isinstance(base, ast.Name) and base.id != name and base.id not in bindings(body_of("builtins")):
            missing |= missing_members(module, base.id) - bindings(node.body).keys()
    return {member for member in missing if not member.startswith("_")}


def listed(names: set[str]) -> str:
    return ", ".join(f"`{name}`" for name in sorted(names, key=lambda name: (name.lower(), name)))


def section(module: str) -> Iterator[str]:
    body = body_of(module)
    exported = literal(body, "__all__")
    names = set(ast.literal_eval(exported) if exported else bindings(body))
    names = {
        name for name in names if not (name.startswith("_") or is_only_refused(definition(module, name)[1]))
    }
    yield f"## {module}\n"
    yield textwrap.fill(listed(names) or "It can be imported.", 120) + "\n"
    rows = [
        f"| `{name}` | {listed(lacks)} |"
        for name in sorted(names)
        if (lacks := missing_members(module, name))
    ]
    if rows:
        yield "\n".join(["| Class | Members that are not native |", "| --- | --- |", *rows, ""])


def main() -> None:
    paths = (path.relative_to(LIBRARY).with_suffix("") for path in LIBRARY.rglob("*.py"))
    modules = {".".join(path.parts).removesuffix(".__init__") for path in paths}
    public = sorted(name for name in modules - {"builtins"} if not name.startswith("_") and "._" not in name)
    parts = [part for module in ["builtins", *public] for part in section(module)]
    print("\n".join([INTRODUCTION, *parts]), end="")


main()
