"""Writes the comparison's table and chart into the docs, from what `peers.py run --json` measured."""

import json
import math
import re
import statistics
import sys
from html import escape
from pathlib import Path
from typing import Any

DOCS = Path(__file__).parent.parent / "docs"
PEERS = ["cpython", "pypy", "mypyc", "cython", "nuitka"]
OURS = {"pycc": "Executable", "pycc-ext": "Extension module"}
TABLE = re.compile(r"(?<=<!-- comparison -->\n).*(?=<!-- end -->)", re.DOTALL)
ROW, LEFT, WIDTH = 18, 150, 520

Results = dict[str, dict[str, Any]]


def seconds(row: Results, name: str) -> float | None:
    median: float | None = row.get(name, {}).get("median_cpu_seconds")
    return median


def lead(row: Results, ours: str = "pycc") -> float:
    return min(filter(None, (seconds(row, peer) for peer in PEERS))) / (seconds(row, ours) or math.inf)


def memory(row: Results, ours: str) -> float:
    return float(row[ours]["peak_rss_kib"] / row["cpython"]["peak_rss_kib"])


def summary(rows: list[Results], ours: str, label: str) -> str:
    leads, peaks = [lead(row, ours) for row in rows], [memory(row, ours) for row in rows]
    behind = [own / rust for row in rows if (rust := seconds(row, "rust")) and (own := seconds(row, ours))]
    cells = [
        f"{statistics.geometric_mean(leads):.1f}x (worst {min(leads):.1f}x)",
        f"{statistics.geometric_mean(behind):.2f}x" if behind else "",
        f"{statistics.geometric_mean(peaks):.0%} (at most {max(peaks):.0%})",
        f"{statistics.median(row[ours]['build_seconds'] for row in rows):.2f} s",
    ]
    return f"| {label} | {' | '.join(cells)} |"


def table(programs: dict[str, Results], versions: dict[str, str]) -> str:
    names = [name for name in [*PEERS, "rust"] if name in versions] + list(OURS)
    lines = [
        "| Geometric mean | Lead | Time over Rust's | Memory over CPython's | Median build |",
        "| --- |" + " ---: |" * 4,
        *(summary(list(programs.values()), ours, label) for ours, label in OURS.items()),
        "",
        f"| Workload | {' | '.join(names)} | Lead | Lead, ext | Memory |",
        "| --- |" + " ---: |" * (len(names) + 3),
    ]
    for program, row in programs.items():
        cells = [f"{time:.3f}" if (time := seconds(row, name)) else "" for name in names]
        cells += [*(f"{lead(row, ours):.1f}x" for ours in OURS), f"{memory(row, 'pycc'):.0%}"]
        lines.append(f"| {program} | {' | '.join(cells)} |")
    lines += ["", *(f"- {name}: {re.split(r' [(|]', version)[0]}" for name, version in versions.items())]
    return "\n".join(lines) + "\n"


def chart(programs: dict[str, Results]) -> str:
    leads = sorted(((lead(row), program) for program, row in programs.items()), reverse=True)
    per_doubling = WIDTH / math.log2(max(leads[0][0], 2))
    parts = [f'<text x="{LEFT}" y="14">Speed against the best peer (logarithmic, from 1x)</text>']
    for index, (ratio, program) in enumerate(leads, 2):
        y, length = index * ROW, max(math.log2(ratio) * per_doubling, 1)
        parts += [
            f'<text x="{LEFT - 6}" y="{y}" text-anchor="end">{escape(program)}</text>',
            f'<rect x="{LEFT}" y="{y - 11}" width="{length:.0f}" height="14" fill="#3776ab"/>',
            f'<text x="{LEFT + length + 5:.0f}" y="{y}">{ratio:.1f}x</text>',
        ]
    size = f'width="{LEFT + WIDTH + 60}" height="{(len(leads) + 2) * ROW}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([opening, '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])


def main() -> None:
    measured = json.loads(Path(sys.argv[1]).read_text())
    page = DOCS / "performance.md"
    page.write_text(TABLE.sub(lambda _: table(measured["programs"], measured["versions"]), page.read_text()))
    (DOCS / "performance.svg").write_text(chart(measured["programs"]))


if __name__ == "__main__":
    main()
