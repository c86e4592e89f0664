"""Builds programs of many shapes at a usual size and at ten times that, and compares the costs.

Time is user CPU time, of pycc and all that it starts. Memory is the peak of the largest of those processes.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import shapes

FACTOR = 10
LIMIT = 12
# The first line of the program, and the options.
MODES = {"strict": ("", ["--strict"]), "fallback": ("import pickle\n", []), "ext": ("", ["--ext"])}
FUTURE = "from __future__ import annotations\n"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def count_lines(modules: dict[str, str]) -> int:
    return sum(text.count("\n") for text in modules.values())


def parts_for(shape: shapes.Shape, lines: int) -> int:
    return max(1, round(lines * FACTOR / count_lines(shape(FACTOR))))


def write(modules: dict[str, str], folder: Path, mode: str) -> Path:
    """Gives the path to build. Several modules are one package for an extension."""
    folder.mkdir()
    is_package = mode == "ext" and len(modules) > 1
    for name, text in modules.items():
        start = (FUTURE if FUTURE in text else "") + (MODES[mode][0] if name == "program" else "")
        body = text.replace(FUTURE, "")
        (folder / f"{name}.py").write_text(
            start + (body.replace("from part", "from .part") if is_package else body)
        )
    if is_package:
        (folder / "__init__.py").touch()
    return folder if is_package else folder / "program.py"


def build(pycc: str, modules: dict[str, str], mode: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        path = write(modules, Path(folder, "source"), mode)
        command = [
            pycc,
            "build",
            str(path),
            "-o",
            f"{folder}/output",
            "--python",
            sys.executable,
            *MODES[mode][1],
        ]
        environment = os.environ | {"PYCC_CACHE_DIR": f"{folder}/cache"}
        with tempfile.TemporaryFile("w+") as errors:
            _, status, usage = os.wait4(subprocess.Popen(command, env=environment, stderr=errors).pid, 0)
            if status:
                errors.seek(0)
                sys.exit(f"the build failed: {errors.read()}")
    return Cost(usage.ru_utime, usage.ru_maxrss / 1024)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pycc", default="target/release/pycc")
    parser.add_argument("--lines", type=int, default=500, help="the usual size")
    parser.add_argument("--modes", default=",".join(MODES))
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument("--print", action="store_true", help="print the larger program instead")
    parser.add_argument("names", nargs="*", help="shapes; all by default")
    options = parser.parse_args()
    worst = 0.0
    for name, shape in shapes.load().items():
        if options.names and name not in options.names:
            continue
        parts = parts_for(shape, options.lines)
        if options.print:
            print(shape(parts * FACTOR)["program"])
            continue
        row = f"{name:<22}"
        for mode in options.modes.split(","):
            small, large = (
                min(build(options.pycc, shape(count), mode) for _ in range(options.repeat))
                for count in (parts, parts * FACTOR)
            )
            time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
            worst = max(worst, time, memory)
            row += f"  {mode} {large.seconds:5.2f} s {time:4.1f}x {large.megabytes:4.0f} MB {memory:4.1f}x"
            row += "!" if max(time, memory) > LIMIT else " "
        print(row, flush=True)
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
