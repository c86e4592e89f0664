"""Compares pycc with the CPython that runs this, on random programs, and shrinks those that differ."""

import argparse
import difflib
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from generate import Flavour, generate
from shrink import shrink

# Programs are built together, as the modules of one, since they share most of the library's code.
BATCH = 20
CPU_SECONDS = 30
VALGRIND = ["valgrind", "--quiet", "--error-exitcode=99", "--max-stackframe=16000000"]
MODES = ("strict", "mixed", "ext")


@dataclass(frozen=True)
class Verdict:
    kind: str
    detail: str = ""

    @property
    def is_failure(self) -> bool:
        return self.kind not in ("agree", "skipped")


def run(command: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    """The limits are on processor time and memory, so that a busy machine changes no verdict."""
    environment = os.environ | {"PYCC_VERIFY": "1", "PYCC_COUNT_ALLOCATIONS": "1", "PYTHONUTF8": "1"}
    environment |= {"PYTHONWARNINGS": "ignore", "PYTHONDONTWRITEBYTECODE": "1"}
    limited = ["sh", "-c", f'ulimit -t {CPU_SECONDS}; ulimit -v 16000000; exec "$@"', "sh", *command]
    return subprocess.run(
        limited,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=environment,
        cwd=folder,
        check=False,
    )


@dataclass(frozen=True)
class Judge:
    pycc: str
    mode: str
    watcher: list[str]

    def verdict(self, sources: list[str]) -> Verdict:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            self.write(sources, folder)
            expected = run([sys.executable, "main.py"], folder)
            if expected.returncode != 0 or " at 0x" in expected.stdout:
                return Verdict("skipped", expected.stderr[-300:])
            what = {"strict": ["main.py", "--strict"], "mixed": ["main.py"], "ext": ["cases", "--ext"]}
            built = run(
                [self.pycc, "build", *what[self.mode], "--python", sys.executable, "-o", "out"], folder
            )
            if built.returncode != 0:
                return Verdict("refused", built.stderr[:600])
            if self.mode == "ext":
                (folder / "main.py").rename(folder / "out/main.py")
            program = [sys.executable, "out/main.py"] if self.mode == "ext" else ["./out"]
            actual = run(self.watcher + program, folder)
        if actual.returncode != 0:
            return Verdict(f"exit status {actual.returncode}", actual.stderr[-600:])
        if actual.stdout != expected.stdout:
            lines = difflib.unified_diff(expected.stdout.splitlines(), actual.stdout.splitlines(), n=2)
            return Verdict("wrong output", "\n".join(list(lines)[2:16]))
        return Verdict(
            "leak" if self.mode == "strict" and not actual.stderr.endswith("live: 0\n") else "agree"
        )

    def write(self, sources: list[str], folder: Path) -> None:
        """The last program is the main module, which is compiled differently, unless all are extensions."""
        modules, main = (sources, "") if self.mode == "ext" else (sources[:-1], sources[-1])
        (folder / "cases").mkdir()
        (folder / "cases/__init__.py").touch()
        for number, source in enumerate(modules):
            (folder / f"cases/case{number}.py").write_text(source, encoding="utf-8")
        imports = "".join(f"import cases.case{number}\n" for number in range(len(modules)))
        (folder / "main.py").write_text(imports + main, encoding="utf-8")

    def source(self, seed: int) -> str:
        chance = random.Random(seed // BATCH).random()
        return generate(seed, Flavour(chance < 0.25, chance < 0.55, self.mode == "strict"))

    def batch(self, seeds: range) -> dict[range, Verdict]:
        """Halves a batch that does not agree. One whose halves both agree fails as a whole."""
        whole = self.verdict([self.source(seed) for seed in seeds])
        if whole.kind == "agree" or len(seeds) == 1:
            return {seeds: whole}
        halves = self.batch(seeds[: len(seeds) // 2]) | self.batch(seeds[len(seeds) // 2 :])
        return halves if any(verdict.kind != "agree" for verdict in halves.values()) else {seeds: whole}

    def shrunk(self, seed: int, failure: Verdict) -> str:
        return shrink(self.source(seed), lambda source: self.verdict([source]).kind == failure.kind)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pycc", default="target/release/pycc")
    parser.add_argument("--mode", choices=MODES, default="strict")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--shrink", action="store_true", help="print a small form of each failing program")
    parser.add_argument("--valgrind", action="store_true", help="run the compiled programs under Valgrind")
    parser.add_argument("--print", action="store_true", help="only print the program of the first seed")
    arguments = parser.parse_args()
    judge = Judge(os.path.abspath(arguments.pycc), arguments.mode, VALGRIND if arguments.valgrind else [])
    if arguments.print:
        print(judge.source(arguments.first))
        return 0
    seeds = range(arguments.first, arguments.first + arguments.count)
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for verdicts in pool.map(judge.batch, (seeds[at : at + BATCH] for at in range(0, len(seeds), BATCH))):
            for part, verdict in verdicts.items():
                counts["fail" if verdict.is_failure else verdict.kind] += len(part)
                if verdict.kind != "agree":
                    print(
                        f"--first {part.start} --count {len(part)}: {verdict.kind}\n{verdict.detail}",
                        flush=True,
                    )
                if verdict.is_failure and arguments.shrink and len(part) == 1:
                    print(judge.shrunk(part.start, verdict), flush=True)
            if counts.total() % 100 == 0 or counts.total() == len(seeds):
                print(
                    f"{counts['agree']} agree, {counts['fail']} fail, {counts['skipped']} skipped", flush=True
                )
    return int(counts["fail"] > 0 or counts["agree"] == 0)


if __name__ == "__main__":
    sys.exit(main())
