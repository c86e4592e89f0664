"""Programs that grow in one direction each. A shape makes the modules of a program from a number of parts."""

import ast
from collections.abc import Callable
from pathlib import Path
from textwrap import dedent

Shape = Callable[[int], dict[str, str]]
BENCHES = Path(__file__).parent.parent


def expand(template: str, count: int) -> str:
    """Repeats each run of lines that start with `|`. In it, `$N` counts from 1, `$PREVIOUS` is one less and
    `$PARENT` is half. `$LAST` is the count."""
    lines, run = [], ""
    for line in [*dedent(template).strip("\n").splitlines(), ""]:
        if line.startswith("|"):
            run += line[1:] + "\n"
            continue
        lines += [numbered(run, number) for number in range(1, count + 1)]
        lines.append(line + "\n")
        run = ""
    return "".join(lines).replace("$LAST", str(count))


def numbered(text: str, number: int) -> str:
    for name, value in {"$N": number, "$PREVIOUS": number - 1, "$PARENT": number // 2}.items():
        text = text.replace(name, str(value))
    return text


def repeated(template: str) -> Shape:
    return lambda count: {"program": expand(template, count)}


def modules(count: int) -> dict[str, str]:
    part = "from part$PARENT import report$PARENT\n" + (BENCHES / "large_part.py.in").read_text()
    return {
        "program": expand(
            "|from part$N import report$N\ndef main():\n|    print(report$N($N))\nmain()", count
        ),
        "part0": "def report0(seed):\n    return seed\n",
        **{f"part{number}": numbered(part, number) for number in range(1, count + 1)},
    }


def workloads(count: int) -> dict[str, str]:
    """Real programs in one file, chosen evenly from all, with a suffix on the names that each defines."""
    paths = sorted((BENCHES / "workloads").glob("*.py"))
    texts = []
    for number in range(count):
        tree = ast.parse(paths[number * len(paths) // count].read_text())
        tree.body = [node for node in tree.body if getattr(node, "module", "") != "__future__"]
        rename_globals(tree, f"_{number}")
        texts.append(ast.unparse(tree) + "\n")
    return {"program": "from __future__ import annotations\n" + "".join(texts)}


def rename_globals(tree: ast.Module, suffix: str) -> None:
    names = {node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    for statement in tree.body:
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            stores = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
            names |= {node.id for node in stores if isinstance(node.ctx, ast.Store)}
    # A name that is also a member or a keyword would have to change there too.
    names -= {getattr(node, "attr", None) or getattr(node, "arg", None) for node in ast.walk(tree)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in names:
            node.id += suffix
        elif isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in names:
            node.name += suffix
        elif isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [name + suffix if name in names else name for name in node.names]


def load() -> dict[str, Shape]:
    templates = (Path(__file__).parent / "templates.txt").read_text().split("\n== ")[1:]
    named = (template.split("\n", 1) for template in templates)
    return {name: repeated(text) for name, text in named} | {"modules": modules, "workloads": workloads}
