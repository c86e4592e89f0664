"""Runs pycc on the modules of an unpacked wheel."""

import filecmp
import glob
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from .settings import Settings, fail

NAMES_SHOWN = 6
LEFT_OUT = "left out by `[tool.pycc]`"


@dataclass(frozen=True)
class Module:
    in_wheel: Path
    # Where the project keeps its packages, such as `src`.
    source_root: Path

    @property
    def source(self) -> Path:
        return self.source_root / self.in_wheel

    @property
    def top_level(self) -> str:
        return self.in_wheel.parts[0]


@dataclass(frozen=True)
class Outcome:
    # The names of its functions, by how they run: `native`, `hosted` or `interpreted`.
    functions: dict[str, list[str]] = field(default_factory=dict)
    # Why it has no compiled function.
    problem: str = "it has no function to compile"

    @property
    def is_compiled(self) -> bool:
        return any(names for kind, names in self.functions.items() if kind != "interpreted")

    def describe(self) -> str:
        groups = ((kind, self.functions.get(kind)) for kind in ("native", "hosted", "interpreted"))
        described = [f"{kind}: {listed(names)}" for kind, names in groups if names]
        return "; ".join(described) or f"interpreted: {self.problem}"


def listed(names: list[str]) -> str:
    more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
    return ", ".join(names[:NAMES_SHOWN]) + more


def compile_modules(contents: Path, settings: Settings) -> bool:
    """Adds libraries for each package or lone module that has a compiled function, and says whether any has."""
    modules = find_modules(contents)
    chosen = [module for module in modules if settings.selects(module.source)]
    if settings.include is not None and not chosen:
        fail(
            "`include` and `exclude` in `[tool.pycc]` leave no module to compile",
            "write them as in `.gitignore`, relative to pyproject.toml",
        )
    outcomes: dict[Module, Outcome] = {}
    for top_level in sorted({module.top_level for module in chosen}):
        members = [module for module in modules if module.top_level == top_level]
        outcomes |= compile_top_level(contents, members, settings)

    compiled = sum(outcome.is_compiled for outcome in outcomes.values())
    print(f"pycc: compiled {compiled} of {len(modules)} modules")
    for module in modules:
        print(f"  {module.source}: {outcomes.get(module, Outcome(problem=LEFT_OUT)).describe()}")
    if any(outcome.functions.get("interpreted") for outcome in outcomes.values()):
        print("`pycc check --ext FILE` says why a function is interpreted.")
    sys.stdout.flush()
    return compiled > 0


def find_modules(contents: Path) -> list[Module]:
    """Those that `import` would load from their source."""
    modules = []
    for path in sorted(contents.rglob("*.py")):
        in_wheel = path.relative_to(contents)
        is_importable = all(part.isidentifier() for part in in_wheel.with_suffix("").parts)
        has_extension = any(path.with_suffix(suffix).exists() for suffix in EXTENSION_SUFFIXES)
        if path.is_file() and is_importable and not has_extension:
            modules.append(Module(in_wheel, find_source_root(path, in_wheel)))
    return modules


def find_source_root(packed: Path, in_wheel: Path) -> Path:
    """Patterns and messages name the project's files, which the wheel may have moved. A generated one has none."""
    roots = [Path(), Path("src"), *map(Path, sorted(glob.glob("*/")))]
    copies = (root for root in roots if (root / in_wheel).is_file())
    return next((root for root in copies if filecmp.cmp(root / in_wheel, packed, shallow=False)), Path())


def compile_top_level(contents: Path, members: list[Module], settings: Settings) -> dict[Module, Outcome]:
    """Builds a copy that has the project's layout, so that pycc's messages name the project's files."""
    root = min(members, key=lambda module: module.source_root == Path()).source_root
    chosen = {str(root / module.in_wheel): module for module in members if settings.selects(module.source)}
    # An `__init__` that is left out still says where the library goes.
    left_out = [root / each.in_wheel for each in members if each.in_wheel.stem == "__init__"]
    left_out = [path for path in left_out if str(path) not in chosen]
    command = [find_pycc(), "build", "--ext", "--json", "--python", sys.executable]
    command += ["--strict"] * settings.strict + [f"--exclude={path}" for path in left_out]
    with tempfile.TemporaryDirectory(prefix="pycc-") as scratch:
        project, output = Path(scratch, "project"), Path(scratch, "output")
        for path in [*map(Path, chosen), *left_out]:
            (project / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(contents / path.relative_to(root), project / path)
        result = subprocess.run(
            [*command, "-o", output, "--", root / members[0].top_level],
            cwd=project,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if result.returncode != 0:
            return dict.fromkeys(chosen.values(), outcome_of_failure(result, settings))
        outcomes = {
            chosen[row["path"]]: Outcome(row["compiled"])
            if "compiled" in row
            else Outcome(problem=row["interpreted"])
            for row in json.loads(result.stdout)["modules"]
        }
        if any(outcome.is_compiled for outcome in outcomes.values()):
            for library in output.rglob("*.so"):
                shutil.copy(library, contents / library.relative_to(output))
        return outcomes


def outcome_of_failure(result: subprocess.CompletedProcess[str], settings: Settings) -> Outcome:
    complaint = result.stderr.strip() or f"pycc ended with status {result.returncode}"
    if settings.strict:
        print(complaint, end="\n\n", file=sys.stderr)
        fail(
            "`strict` is set in `[tool.pycc]`, and not every module compiles",
            "fix what is reported above, add those modules to `exclude`, or remove `strict`",
        )
    return Outcome(problem=complaint.splitlines()[0])


def find_pycc() -> str:
    """The one that was installed with this backend, else the one on PATH."""
    for distribution in metadata.distributions(name="pycc-compiler"):
        for file in distribution.files or []:
            if file.parts[-2:] == ("bin", "pycc") and os.path.isfile(path := str(file.locate())):
                return os.path.abspath(path)
    if found := shutil.which("pycc"):
        return os.path.abspath(found)
    fail("cannot find the `pycc` command", "install the wheel that `./x wheel` makes, or put pycc on PATH")
