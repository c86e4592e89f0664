"""Compares pycc with the CPython that runs this, on random programs, and shrinks those that differ."""

import argparse
import difflib
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import topics
from generate import Flavour, generate, halves
from shrink import shrink

# Programs are built together, as the modules of one, since they share most of the library's code.
BATCH = 20
CPU_SECONDS = 60
# A program that takes CPython longer than this does not end, and is skipped.
CPYTHON_SECONDS = 3
VALGRIND = ["valgrind", *(Path(__file__).parents[1] / "valgrind.txt").read_text(encoding="utf-8").split()]
BUILDS = {
    "strict": ["main.py", "--strict"],
    "mixed": ["main.py"],
    "fallback": ["main.py"],
    "ext": ["cases", "--ext"],
    "twin": ["cases", "--ext"],
}
# The modes that successive batches take, unless one is chosen.
ROTATION = ["strict", "ext", "strict", "mixed", "strict", "fallback", "strict", "ext", "mixed", "twin"]
LEAST_SHARE_NATIVE = 0.9


@dataclass(frozen=True)
class Verdict:
    kind: str
    detail: str = ""

    @property
    def is_failure(self) -> bool:
        return self.kind not in ("agree", "skipped", "not native")


def run(command: list[str], folder: Path, seconds: int = CPU_SECONDS) -> subprocess.CompletedProcess[str]:
    """The limits are on processor time and memory, so that a busy machine changes no verdict."""
    environment = os.environ | {"PYCC_VERIFY": "1", "PYCC_COUNT_ALLOCATIONS": "1", "PYTHONUTF8": "1"}
    environment |= {"PYTHONWARNINGS": "ignore", "PYTHONDONTWRITEBYTECODE": "1"}
    limited = ["sh", "-c", f'ulimit -t {seconds}; ulimit -v 16000000; exec "$@"', "sh", *command]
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
    uses_valgrind: bool

    @property
    def is_extension(self) -> bool:
        return "--ext" in BUILDS[self.mode]

    def watcher(self) -> list[str]:
        """CPython itself branches on the unset digit of a zero."""
        options = [] if self.mode == "strict" else ["--undef-value-errors=no"]
        return ["env", "PYTHONMALLOC=malloc", *VALGRIND, *options] if self.uses_valgrind else []

    def verdict(self, sources: list[str], collects: bool = True) -> Verdict:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            self.write(sources, folder, collects)
            expected = run([sys.executable, "main.py"], folder, CPYTHON_SECONDS)
            if expected.returncode != 0 or " at 0x" in expected.stdout:
                return Verdict("skipped", expected.stderr[-300:])
            if self.mode == "mixed" and (obstacle := self.obstacle(folder)):
                return Verdict("not native", obstacle)
            built = run(
                [self.pycc, "build", *BUILDS[self.mode], "--python", sys.executable, "-o", "out"], folder
            )
            if built.returncode != 0:
                is_refused = (
                    self.mode == "strict" and built.returncode == 1 and "[internal]" not in built.stderr
                )
                return Verdict("not native" if is_refused else "not built", built.stderr[:600])
            if self.is_extension:
                (folder / "main.py").rename(folder / "out/main.py")
            program = [sys.executable, "out/main.py"] if self.is_extension else ["./out"]
            actual = run(self.watcher() + program, folder)
        if actual.returncode != 0:
            return Verdict(f"exit status {actual.returncode}", actual.stderr[-600:])
        if actual.stdout != expected.stdout:
            is_reordered = sorted(actual.stdout.splitlines()) == sorted(expected.stdout.splitlines())
            if collects and is_reordered and self.verdict(sources, collects=False).kind == "agree":
                return Verdict("skipped", "its output depends on when cycles are collected")
            lines = difflib.unified_diff(expected.stdout.splitlines(), actual.stdout.splitlines(), n=2)
            return Verdict("wrong output", "\n".join(list(lines)[2:16]))
        is_counted = self.mode in ("strict", "mixed")
        return Verdict("leak" if is_counted and "live: 0\n" not in actual.stderr else "agree")

    def obstacle(self, folder: Path) -> str | None:
        """Why the program would not be a mixed executable. Asking costs far less than building what it would be."""
        explained = run([self.pycc, "explain", "--json", "main.py", "--python", sys.executable], folder)
        summary = json.loads(explained.stdout) if explained.returncode == 0 else {}
        reasons = [
            refusal["message"] for refusal in summary.get("refusals", []) if refusal["code"] != "internal"
        ]
        return reasons[0] if reasons and summary["build"] == "fallback" else None

    def write(self, sources: list[str], folder: Path, collects: bool) -> None:
        """The last program is the main module, which is compiled differently, unless all are extensions."""
        modules, main = (sources, "") if self.is_extension else (sources[:-1], sources[-1])
        (folder / "cases").mkdir()
        (folder / "cases/__init__.py").touch()
        imports = "" if collects else "import gc\ngc.disable()\n"
        for number, source in enumerate(modules):
            if self.mode == "twin":
                # Only calls from outside the module reach its native functions.
                source, calls = halves(source)
                imports += f"from cases.case{number} import *\n{calls}"
            else:
                imports += f"import cases.case{number}\n"
            (folder / f"cases/case{number}.py").write_text(source, encoding="utf-8")
        (folder / "main.py").write_text(imports + main, encoding="utf-8")

    def source(self, seed: int) -> str:
        shared = random.Random(seed // BATCH)
        chance, topic = shared.random(), shared.choice(topics.ALL + [{}] * len(topics.ALL))
        flavour = Flavour(
            has_finalizers=chance < 0.25,
            closes_generators=chance < 0.55,
            uses_modules=self.mode in ("mixed", "fallback", "ext"),
            uses_interpreter=self.mode in ("fallback", "ext"),
            suits_twins=self.mode == "twin",
            topic=topic,
        )
        return generate(seed, flavour)

    def batch(self, seeds: range) -> dict[range, Verdict]:
        """Halves a batch that does not agree. One whose halves both agree fails as a whole."""
        whole = self.verdict([self.source(seed) for seed in seeds])
        if whole.kind == "agree" or len(seeds) == 1:
            return {seeds: whole}
        parts = self.batch(seeds[: len(seeds) // 2]) | self.batch(seeds[len(seeds) // 2 :])
        return parts if any(verdict.kind != "agree" for verdict in parts.values()) else {seeds: whole}

    def report(self, seeds: range, verdict: Verdict, shrinks: bool) -> None:
        if verdict.kind != "agree":
            options = f"--mode {self.mode} --first {seeds.start} --count {len(seeds)}"
            print(f"{options}: {verdict.kind}\n{verdict.detail}", flush=True)
        if verdict.is_failure and shrinks and len(seeds) == 1:
            small = shrink(
                self.source(seeds.start), lambda source: self.verdict([source]).kind == verdict.kind
            )
            print(small, flush=True)


@dataclass
class Score:
    kinds: Counter[str] = field(default_factory=Counter)
    # For the modes whose programs are meant to be wholly native, how many were and how many were not.
    native: dict[str, Counter[bool]] = field(
        default_factory=lambda: {"strict": Counter(), "mixed": Counter()}
    )
    in_a_row: int = 0

    def add(self, mode: str, verdict: Verdict, count: int) -> None:
        kind = verdict.kind
        self.kinds["fail" if verdict.is_failure else kind] += count
        self.in_a_row = 0 if verdict.is_failure else self.in_a_row + count * (kind == "agree")
        if mode in self.native and kind != "skipped":
            self.native[mode][verdict.kind not in ("not native", "not built")] += count

    def compared(self) -> int:
        return self.kinds["agree"] + self.kinds["fail"]

    def shares(self) -> dict[str, float]:
        return {mode: counts[True] / counts.total() for mode, counts in self.native.items() if counts}

    def passes(self) -> bool:
        is_native = all(share >= LEAST_SHARE_NATIVE for share in self.shares().values())
        return is_native and self.kinds["fail"] == 0 and self.kinds["agree"] > 0

    def __str__(self) -> str:
        shares = "".join(f"; {share:.1%} of {mode} programs compile" for mode, share in self.shares().items())
        return (
            f"{self.in_a_row} in a row agree, {self.kinds['fail']} fail, {self.kinds['not native']} refused, "
            f"{self.kinds['skipped']} skipped{shares}"
        )


def batches(seeds: range) -> list[range]:
    starts = range(seeds.start - seeds.start % BATCH, seeds.stop, BATCH)
    return [range(max(start, seeds.start), min(start + BATCH, seeds.stop)) for start in starts]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pycc", default="target/release/pycc")
    parser.add_argument("--mode", choices=BUILDS, help="the only kind of build; otherwise they take turns")
    parser.add_argument("--first", type=int, help="the first seed; otherwise a fresh one")
    parser.add_argument("--count", type=int, default=20_000, help="how many programs to compare")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--shrink", action="store_true", help="print a small form of each failing program")
    parser.add_argument("--valgrind", action="store_true", help="run the compiled programs under Valgrind")
    parser.add_argument("--print", action="store_true", help="only print the program of the first seed")
    arguments = parser.parse_args()
    first = random.randrange(10**7, 10**9, BATCH) if arguments.first is None else arguments.first

    def judge_of(seed: int) -> Judge:
        mode = arguments.mode or ROTATION[seed // BATCH % len(ROTATION)]
        return Judge(os.path.abspath(arguments.pycc), mode, arguments.valgrind)

    if arguments.print:
        print(judge_of(first).source(first))
        return 0
    print(f"seeds from {first}", flush=True)
    score = Score()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        # Programs that are skipped or refused are made up for, unless the caller has named the seeds.
        while (missing := arguments.count - score.compared()) > 0:
            seeds = range(first + score.kinds.total(), first + score.kinds.total() + missing)
            for verdicts in pool.map(lambda batch: judge_of(batch.start).batch(batch), batches(seeds)):
                for part, verdict in verdicts.items():
                    judge = judge_of(part.start)
                    score.add(judge.mode, verdict, len(part))
                    judge.report(part, verdict, arguments.shrink)
                if score.kinds.total() % 200 == 0:
                    print(score, flush=True)
            if arguments.first is not None or score.compared() == 0:
                break
    print(score)
    return int(not score.passes())


if __name__ == "__main__":
    sys.exit(main())
