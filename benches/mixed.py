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


def build(pycc: str, source: str, program: Path, *, is_mixed: bool) -> Path:
    script = program.with_suffix(".py")
    script.write_text(source)
    command = [pycc, "build", str(script), "-o", str(program), "--python", sys.executable]
    note = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    if not ("the whole program is native" in note if is_mixed else note == ""):
        sys.exit(f"it is not built as expected: {note}")
    return program


def seconds(program: Path, expected: bytes) -> float:
    """Processor time, which other work on the machine disturbs less than the clock."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run([program], check=True, capture_output=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if output != expected:
        sys.exit(f"{program.name} prints something else")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(pycc: str, path: Path, empty: Path, rounds: int) -> dict[str, float]:
    """The best times of the start and of each build. They take turns, so that all meet the same load."""
    source, expected = path.read_text(), path.with_suffix(".out").read_bytes()
    runs = {"start": (empty, b"")}
    for name, text in {"strict": source, **variants(source)}.items():
        runs[name] = build(pycc, text, empty.with_name(name), is_mixed=name != "strict"), expected
    times = [{name: seconds(*run) for name, run in runs.items()} for _ in range(rounds)]
    return {name: min(each[name] for each in times) for name in runs}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pycc", default="target/release/pycc")
    parser.add_argument("--repeat", type=int, default=5)
    parser.add_argument("names", nargs="*", help="workloads; all by default")
    options = parser.parse_args()
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        empty = build(options.pycc, IMPORT + CALL, Path(folder, "empty"), is_mixed=True)
        for path in sorted(WORKLOADS.glob("*.py")):
            if options.names and path.stem not in options.names:
                continue
            best = measure(options.pycc, path, empty, options.repeat)
            row = (
                f"{path.stem:<20}strict {best['strict'] * 1e3:5.0f} ms   start {best['start'] * 1e3:3.0f} ms"
            )
            for place in ("module", "main"):
                ratio = (best[place] - best["start"]) / best["strict"]
                worst = max(worst, ratio)
                row += f"   re in {place} {ratio:4.2f}x{'!' if ratio > LIMIT else ' '}"
            print(row, flush=True)
    print(f"the worst is {worst:.2f}x")
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
