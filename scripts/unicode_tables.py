"""Write the tables in pyrt/src/strings/unicode from the answers of each supported CPython.

Usage: python3 scripts/unicode_tables.py PYTHON3.11 PYTHON3.12 PYTHON3.13 PYTHON3.14
"""

import pickle
import struct
import subprocess
import sys
import unicodedata
from collections.abc import Hashable, Sequence
from pathlib import Path

TABLES = Path(__file__).parent.parent / "pyrt/src/strings/unicode"
LEAF_SIZE = 16
BRANCH_SIZE = 32
EXPANSION = 0x200000

# Flags, decimal value, and for each case mapping a distance or a string of several characters.
Record = tuple[int, int, tuple[int | str, ...]]


def describe(point: int) -> Record:
    c = chr(point)
    flags = [
        c.isalpha(),
        c.isdecimal(),
        c.isdigit(),
        c.isnumeric(),
        c.isprintable(),
        c.islower(),
        c.isupper(),
        unicodedata.category(c) == "Lt",
        f"A{c}Σ".lower().endswith("ς") and not f"{c}Σ".lower().endswith("ς"),
        c.isidentifier(),
        f"a{c}".isidentifier(),
    ]
    cases = (c.lower(), c.upper(), c.title(), c.casefold())
    return (
        sum(flag << bit for bit, flag in enumerate(flags)),
        unicodedata.decimal(c, 0),
        tuple(ord(case) - point if len(case) == 1 else case for case in cases),
    )


def number(numbers: dict, key: Hashable) -> int:
    return numbers.setdefault(key, len(numbers))


def split(values: Sequence[int], size: int) -> tuple[list[int], list[int]]:
    """An index into the distinct blocks of the values, and those blocks."""
    blocks: dict[tuple[int, ...], int] = {}
    index = [number(blocks, tuple(values[at : at + size])) for at in range(0, len(values), size)]
    return index, [value for block in blocks for value in block]


def write(name: str, code: str, values: Sequence[int]) -> None:
    (TABLES / f"{name}.bin").write_bytes(struct.pack(f"<{len(values)}{code}", *values))


def main(interpreters: list[str]) -> None:
    records: dict[Record, int] = {}
    versions = []
    for python in interpreters:
        distinct, points = pickle.loads(subprocess.check_output([python, __file__, "--describe"]))
        numbers = [number(records, record) for record in distinct]
        versions.append([numbers[at] for at in points])

    classes: dict[tuple[int, ...], int] = {}
    leaf_index, leaves = split([number(classes, key) for key in zip(*versions)], LEAF_SIZE)
    root, branches = split(leaf_index, BRANCH_SIZE)
    expansions: dict[str, int] = {}
    fields = []
    for flags, decimal, cases in records:
        fields.append(flags | decimal << 16)
        fields += [case if isinstance(case, int) else EXPANSION + number(expansions, case) for case in cases]

    write("root", "B", root)
    write("branches", "H", branches)
    write("leaves", "H", leaves)
    write("classes", "H", [record for key in classes for record in key])
    write("records", "i", fields)
    write("expansions", "H", [ord(c) for text in expansions for c in text.ljust(3, "\0")])


if __name__ == "__main__":
    if sys.argv[1:] == ["--describe"]:
        seen: dict[Record, int] = {}
        described = [number(seen, describe(point)) for point in range(sys.maxunicode + 1)]
        pickle.dump((list(seen), described), sys.stdout.buffer)
    else:
        main(sys.argv[1:])
