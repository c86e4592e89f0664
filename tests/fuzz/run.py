"""Compares pycc with the CPython that runs this, on random programs, and shrinks those that differ."""

import argparse
import ast
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from generate import generate

# What CPython cannot finish in this time is skipped; pycc gets far longer.
CPYTHON_SECONDS = 2
PYCC_SECONDS = 60
HARMLESS = ("agrees", "skipped")


def run(command: list[str], seconds: int) -> subprocess.CompletedProcess[bytes]:
    environment = os.environ | {"PYCC_VERIFY": "1", "PYCC_COUNT_ALLOCATIONS": "1", "PYTHONUTF8": "1"}
    try:
        return subprocess.run(command, capture_output=True, timeout=seconds, env=environment, check=False)
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, -1, b"", b"time-out")


def judge(source: str, pycc: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        program, executable = Path(folder, "program.py"), f"{folder}/program"
        program.write_text(source, encoding="utf-8")
        expected = run([sys.executable, "-W", "ignore", str(program)], CPYTHON_SECONDS)
        if expected.returncode != 0 or b" at 0x" in expected.stdout:
            return "skipped"
        options = ["--strict", "--python", sys.executable, "-o", executable]
        built = run([pycc, "build", str(program), *options], PYCC_SECONDS)
        if built.returncode != 0:
            return "refused: " + built.stderr.decode().partition("\n")[0].replace(folder, "")
        actual = run([executable], PYCC_SECONDS)
    if actual.returncode != 0:
        return f"exit status {actual.returncode}"
    if actual.stdout != expected.stdout:
        return "wrong output"
    return "agrees" if actual.stderr.endswith(b"live: 0\n") else "leak"


def suites(tree: ast.AST) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(tree):
        for field in ("body", "orelse", "finalbody"):
            if isinstance(suite := getattr(node, field, None), list) and suite:
                yield suite


def shrink(source: str, verdict: str, pycc: str) -> str:
    """Removes statements, and unwraps compound ones, for as long as the verdict stays."""
    tree = ast.parse(source)
    before = None
    while (now := ast.unparse(tree)) != before:
        before = now
        for suite in suites(tree):
            for index in reversed(range(len(suite))):
                original, statement = suite[:], suite[index]
                removed: list[ast.stmt] = [] if len(suite) > 1 else [ast.Pass()]
                is_wrapper = isinstance(statement, ast.Try | ast.If | ast.With | ast.For)
                for replacement in [removed, getattr(statement, "body", [])][: 1 + is_wrapper]:
                    suite[index : index + 1] = replacement
                    if ast.unparse(tree) != now and judge(ast.unparse(tree), pycc) == verdict:
                        now = ast.unparse(tree)
                        break
                    suite[:] = original
    return now


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pycc", default="target/release/pycc")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--shrink", action="store_true", help="print a small form of each failing program")
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.first + arguments.count)
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        verdicts = pool.map(lambda seed: judge(generate(seed), arguments.pycc), seeds)
        for seed, verdict in zip(seeds, verdicts, strict=True):
            counts[verdict if verdict in HARMLESS else "fail"] += 1
            if verdict not in HARMLESS:
                print(f"seed {seed}: {verdict}", flush=True)
                if arguments.shrink:
                    print(shrink(generate(seed), verdict, arguments.pycc), flush=True)
    print(f"{counts['agrees']} agree, {counts['fail']} fail, {counts['skipped']} skipped")
    return int(counts["fail"] > 0 or counts["agrees"] == 0)


if __name__ == "__main__":
    sys.exit(main())
