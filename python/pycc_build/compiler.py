"""Runs pycc on the modules of an unpacked wheel."""

import filecmp
import glob
import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from .settings import Settings, fail


@dataclass(frozen=True)
class Module:
    in_wheel: Path
    # Where the project keeps its packages, such as `src`.
    source_root: Path

    @property
    def source(self) -> Path:
        return self.source_root / self.in_wheel


@dataclass(frozen=True)
class Outcome:
    native_functions: list[str] = field(default_factory=list)
    # All that pycc said, if it failed.
    error: str | None = None

    def describe(self) -> str:
        if self.error is not None:
            return f"interpreted: {self.error.splitlines()[0]}"
        if not self.native_functions:
            return "interpreted: no function would be native"
        return f"native: {', '.join(name.rpartition('.')[2] for name in self.native_functions)}"


def compile_modules(contents: Path, settings: Settings) -> bool:
    """Puts an extension beside each module that has a native function, and says whether any has."""
    modules = find_modules(contents)
    chosen = [module for module in modules if settings.selects(module.source)]
    if settings.include is not None and not chosen:
        fail(
            "`include` and `exclude` in `[tool.pycc]` leave no module to compile",
            "write them as in `.gitignore`, relative to pyproject.toml",
        )
    command = [find_pycc(), "build", "--ext", "--json", "--python", sys.executable]
    command += ["--strict"] if settings.strict else []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = dict(zip(chosen, pool.map(lambda each: compile_module(command, contents, each), chosen)))

    errors = [outcome.error for outcome in outcomes.values() if outcome.error is not None]
    if settings.strict and errors:
        print(*errors, sep="\n\n", end="\n\n", file=sys.stderr)
        fail(
            f"`strict` is set in `[tool.pycc]`, and {len(errors)} of {len(chosen)} modules did not compile",
            "fix what is reported above, add those modules to `exclude`, or remove `strict`",
        )
    compiled = sum(bool(outcome.native_functions) for outcome in outcomes.values())
    print(f"pycc: compiled {compiled} of {len(modules)} modules")
    for module in modules:
        fate = outcomes[module].describe() if module in outcomes else "interpreted: left out by `[tool.pycc]`"
        print(f"  {module.source}: {fate}")
    if compiled < len(chosen):
        print("`pycc check --ext FILE` says why a function is not native.")
    sys.stdout.flush()
    return compiled > 0


def find_modules(contents: Path) -> list[Module]:
    """Those that `import` would load from their source. `python -m` needs the source of a `__main__`."""
    modules = []
    for path in sorted(contents.rglob("*.py")):
        in_wheel = path.relative_to(contents)
        is_importable = all(part.isidentifier() for part in in_wheel.with_suffix("").parts)
        has_extension = any(path.with_suffix(suffix).exists() for suffix in EXTENSION_SUFFIXES)
        if path.is_file() and is_importable and path.stem != "__main__" and not has_extension:
            modules.append(Module(in_wheel, find_source_root(path, in_wheel)))
    return modules


def find_source_root(packed: Path, in_wheel: Path) -> Path:
    """Patterns and messages name the project's files, which the wheel may have moved. A generated one has none."""
    roots = [Path(), Path("src"), *map(Path, sorted(glob.glob("*/")))]
    copies = (root for root in roots if (root / in_wheel).is_file())
    return next((root for root in copies if filecmp.cmp(root / in_wheel, packed, shallow=False)), Path())


def compile_module(command: list[str], contents: Path, module: Module) -> Outcome:
    """It is compiled in a package with nothing else, so that one module's failure does not affect the rest."""
    with tempfile.TemporaryDirectory(prefix="pycc-") as scratch:
        project, output = Path(scratch, "project"), Path(scratch, "output")
        (project / module.source).parent.mkdir(parents=True)
        shutil.copyfile(contents / module.in_wheel, project / module.source)
        top_level = module.source_root / module.in_wheel.parts[0]
        result = subprocess.run(
            [*command, "-o", output, "--", top_level],
            cwd=project,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if result.returncode != 0:
            return Outcome(error=result.stderr.strip() or f"pycc ended with status {result.returncode}")
        outcome = Outcome(json.loads(result.stdout)["native"])
        if outcome.native_functions:
            shutil.copytree(output, contents, dirs_exist_ok=True)
        return outcome


def find_pycc() -> str:
    """The one that was installed with this backend, else the one on PATH."""
    for distribution in metadata.distributions(name="pycc-compiler"):
        for file in distribution.files or []:
            if file.parts[-2:] == ("bin", "pycc") and os.path.isfile(path := str(file.locate())):
                return os.path.abspath(path)
    if found := shutil.which("pycc"):
        return os.path.abspath(found)
    fail("cannot find the `pycc` command", "install the wheel that `./x wheel` makes, or put pycc on PATH")
