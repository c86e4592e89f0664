import bisect
import json
import sys
from enum import StrEnum, auto
from typing import TypedDict


class Status(StrEnum):
    SINGLE = auto()
    JOINT = auto()


class Filing(TypedDict, total=False):
    name: str
    status: str
    income: float
    deductions: list[float]


BRACKETS = {
    Status.SINGLE: [(0, 0.10), (11_000, 0.12), (44_725, 0.22), (95_375, 0.24)],
    Status.JOINT: [(0, 0.10), (22_000, 0.12), (89_450, 0.22)],
}


def tax(filing: Filing) -> tuple[float, float]:
    table = BRACKETS[Status(filing.get("status", "single"))]
    income = max(0, filing["income"] - sum(filing.get("deductions", [])))
    top = bisect.bisect(table, income, key=lambda b: b[0]) - 1
    edges = [lo for lo, _ in table[1 : top + 1]] + [income]
    return sum((hi - lo) * rate for (lo, rate), hi in zip(table, edges)), table[top][1]


RAW = """[{"name": "Ito", "income": 52000, "deductions": [1200.5, 300]},
{"name": "Roy", "status": "joint", "income": 1.3e5}, {"name": "Zed", "status": "other", "income": 1}, {"name": "Nil"}]"""
filings: list[Filing] = json.loads(RAW)
for f in filings:
    try:
        owed, rate = tax(f)
        print(f"{f['name']:<6}${owed:>12,.2f} {rate:.0%}")
    except (KeyError, ValueError) as e:
        json.dump({"who": f["name"], "error": f"{type(e).__name__}: {e}", "known": list(Status)}, sys.stdout)
        print()
