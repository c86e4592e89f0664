"""Times common operations at two sizes, compiled and on CPython, and flags those where pycc falls behind."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

from cases import IMPORTS, INPUTS, OPERATIONS

SIZES = (16, 20_000)
# Flagged: pycc's lead at the large size is this many times less than at the small one, and under this.
LOST_LEAD = 4
# Operations per program, so that none is unusually large for the compiler.
BATCH = 16

# The inputs alternate and the results are kept, so that the work can be neither hoisted nor dropped.
TIMER = """
def operation_{number}({parameters}):
{body}
    return r

def time_{number}(n, path):
    inputs = [({inputs}) for _ in range(2)]
    results = [operation_{number}(*inputs[0])] * 2
    turns, best, samples = 1, math.inf, 0
    while samples < 3:
        start = time.process_time()
        for turn in range(turns):
            results[turn & 1] = operation_{number}(*inputs[turn & 1])
        spent = time.process_time() - start
        if spent < 0.002 and turns < 1 << 24:
            turns *= 2
        else:
            best, samples = min(best, spent / turns), samples + 1
    print(best, len(repr(results)), file=sys.stderr)

for size in {sizes}:
    time_{number}(size, sys.argv[1])
"""


def program(names: list[str]) -> str:
    parts = [f"import {IMPORTS}, sys, time\n"]
    for number, name in enumerate(names):
        code = OPERATIONS[name]
        used = {key: value for key, value in INPUTS.items() if re.search(rf"\b{key}\b", code)}
        parts.append(
            TIMER.format(
                number=number,
                parameters=", ".join(["n", "path", *used]),
                inputs=", ".join(["n", "path", *used.values()]),
                body=textwrap.indent(code if "\n" in code else f"r = {code}", "    "),
                sizes=SIZES,
            )
        )
    return "".join(parts)


def measure(command: list[str | Path]) -> list[tuple[float, str]]:
    """The seconds, and the length of the answer, for each operation and size in turn."""
    buffered = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    done = subprocess.run(
        command, env=buffered, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(done.stderr)
    return [(float(seconds), answer) for seconds, answer in map(str.split, done.stderr.splitlines())]


def report(name: str, ours: list[tuple[float, str]], theirs: list[tuple[float, str]]) -> bool:
    """Prints a row, and tells whether it is flagged."""
    small, large = (other / own for (own, _), (other, _) in zip(ours, theirs))
    flag = ""
    if [answer for _, answer in ours] != [answer for _, answer in theirs]:
        flag = "WRONG"
    elif min(small, large) < 1:
        flag = "SLOWER"
    elif large < min(small / LOST_LEAD, LOST_LEAD):
        flag = "GROWS"
    each = [seconds * 1e9 / size for (seconds, _), size in zip(ours, SIZES)]
    print(f"{name:22}{each[0]:9.1f}{small:7.1f}x{each[1]:9.1f}{large:7.1f}x  {flag}".rstrip(), flush=True)
    return bool(flag)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="time only the names that match")
    parser.add_argument("--pycc", default="pycc", help="the compiler")
    parser.add_argument("--python", default=sys.executable, help="the CPython to compare with")
    options = parser.parse_args()
    names = [name for name in OPERATIONS if re.search(options.pattern, name)]
    print(f"{'ns per item, speed-up':22}" + "".join(f"{f'n = {size}':>17}" for size in SIZES))
    flagged = 0
    with tempfile.TemporaryDirectory() as folder:
        source, executable, scratch = (Path(folder, name) for name in ("timed.py", "timed", "scratch"))
        for start in range(0, len(names), BATCH):
            batch = names[start : start + BATCH]
            source.write_text(program(batch), encoding="utf-8")
            build = [options.pycc, "build", "--strict", "--python", options.python]
            subprocess.run([*build, source, "-o", executable], check=True)
            ours, theirs = measure([executable, scratch]), measure([options.python, source, scratch])
            for number, name in enumerate(batch):
                rows = slice(number * len(SIZES), (number + 1) * len(SIZES))
                flagged += report(name, ours[rows], theirs[rows])
    print(f"{flagged} of {len(names)} flagged")
    return 1 if flagged else 0


if __name__ == "__main__":
    sys.exit(main())
