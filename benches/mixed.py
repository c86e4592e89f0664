"""Measures what one use of `re`, and an unused function with `eval`, cost each workload.

Each mixed build must take at most 1.1 times as long as the strict one, plus the interpreter's start, which is the
time of a mixed program that does nothing else.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

LIMIT = 1.1
WORKLOADS = Path(__file__).parent / "workloads"
IMPORT = "import re\n\n\ndef never_called(text):\n    return eval(text)\n\n\n"
CALL = 'assert re.fullmatch(r"\\w+", "word")\n'
FUTURE = "from __future__ import annotations\n"


def variants(source: str) -> dict[str, str]:
    future = FUTURE if FUTURE in source else ""
    body = source.replace(FUTURE, "")
    start = body.index(":\n", body.index("def main(")) + 2
    return {
        "module": future + IMPORT + CALL + body,
        "main": future + IMPORT + body[:start] + "    " + CALL + body[start:],
    }


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.script, self.program = options, folder / "workload.py", folder / "workload"

    def build(self, source: str, *, is_mixed: bool) -> None:
        self.script.write_text(source)
        command = [self.options.pycc, "build", self.script, "-o", self.program, "--python", sys.executable]
        note = subprocess.run(command, check=True, capture_output=True, text=True).stderr
        if ("the whole program is native" in note) != is_mixed or (note and not is_mixed):
            sys.exit(f"it is not built as expected: {note}")

    def cost(self, source: str, expected: bytes, *, is_mixed: bool) -> float:
        self.build(source, is_mixed=is_mixed)
        return min(self.run(expected) for _ in range(self.options.repeat))

    def run(self, expected: bytes) -> float:
        """Seconds of processor time, which other work on the machine disturbs less than the clock."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        output = subprocess.run([self.program], check=True, capture_output=True).stdout
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if output != expected:
            sys.exit("it prints something else")
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pycc", default="target/release/pycc")
    parser.add_argument("--repeat", type=int, default=5)
    parser.add_argument("names", nargs="*", help="workloads; all by default")
    options = parser.parse_args()
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        start = bench.cost(IMPORT + CALL, b"", is_mixed=True)
        print(f"the interpreter's start takes {start * 1e3:.0f} ms")
        for path in sorted(WORKLOADS.glob("*.py")):
            if options.names and path.stem not in options.names:
                continue
            source, expected = path.read_text(), path.with_suffix(".out").read_bytes()
            strict = bench.cost(source, expected, is_mixed=False)
            row = f"{path.stem:<20}strict {strict * 1e3:5.0f} ms"
            for place, mixed in variants(source).items():
                ratio = (bench.cost(mixed, expected, is_mixed=True) - start) / strict
                worst = max(worst, ratio)
                row += f"   re in {place} {ratio:4.2f}x{'!' if ratio > LIMIT else ' '}"
            print(row, flush=True)
    print(f"the worst is {worst:.2f}x")
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
