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
TABLE = re.compile(r"(?<=<!-- comparison -->\n).*(?=<!-- end -->)", re.DOTALL)
ROW, LEFT, WIDTH = 18, 150, 520

Results = dict[str, dict[str, Any]]


def seconds(row: Results, name: str) -> float | None:
    median: float | None = row.get(name, {}).get("median_cpu_seconds")
    return median


def lead(row: Results) -> float:
    return min(filter(None, (seconds(row, peer) for peer in PEERS))) / (seconds(row, "pycc") or math.inf)


def table(programs: dict[str, Results], versions: dict[str, str]) -> str:
    names = [name for name in [*PEERS, "rust"] if name in versions] + ["pycc"]
    lines = [f"| Workload | {' | '.join(names)} | Lead | Build |", "| --- |" + " ---: |" * (len(names) + 2)]
    for program, row in programs.items():
        times = [f"{time:.3f}" if (time := seconds(row, name)) else "" for name in names]
        lines.append(
            f"| {program} | {' | '.join(times)} | {lead(row):.1f}x | {row['pycc']['build_seconds']:.2f} |"
        )
    rows = programs.values()
    behind = [
        ours / rust for row in rows if (rust := seconds(row, "rust")) and (ours := seconds(row, "pycc"))
    ]
    memory = [row["pycc"]["peak_rss_kib"] / row["cpython"]["peak_rss_kib"] for row in rows]
    lines += [
        "",
        f"In the geometric mean, pycc is {statistics.geometric_mean(map(lead, rows)):.1f}x as fast as the best peer,",
        f"takes {statistics.geometric_mean(behind):.2f}x the time of the Rust twins, and peaks at",
        f"{statistics.geometric_mean(memory):.0%} of CPython's memory (at most {max(memory):.0%}).",
        "",
        *(f"- {name}: {re.split(r' [(|]', version)[0]}" for name, version in versions.items()),
    ]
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
