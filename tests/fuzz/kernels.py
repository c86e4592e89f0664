"""Compares random numeric loops and leaves, hosted and interpreted, on arguments that win and lose their bets."""

import argparse
import importlib.util
import os
import random
import subprocess
import sys
import tempfile
from array import array
from pathlib import Path

EDGES = [
    0,
    1,
    -1,
    255,
    257,
    2**15,
    2**30 - 1,
    2**30,
    -(2**30),
    2**31,
    2**53 + 1,
    2**60,
    2**62,
    -(2**63),
    2**64,
]
ODD_FLOATS = [0.0, -0.0, 1e308, float("inf"), float("nan")]
HEADERS = [
    "for v in a:",
    "for i in range(len(a)):",
    "for i in range(n, -2, -1):",
    "for i, v in enumerate(a):",
    "for v, w in zip(a, b):",
    "for row in grid:",
    "for p in points:",
    "while (i := i + 1) < n:",
    "while i < n:\n        i += 1",
]
SCALARS = ["t", "u", "v", "w", "x", "y"]
SHARED = ["t", "u", "v", "i"]
PLACES = ["a[i]", "b[i]", "a[i - 1]", "b[-1]", "o.x", "p.y", "row[0]", "grid[i][1]"]


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.operators, self.names, self.places = [], [], []

    def value(self, depth=2):
        if depth == 0 or self.random.random() < 0.25:
            return self.pick(
                [self.pick(self.names), self.pick(self.places), self.pick(["1", "2", "7", "-3", "LIMIT"])]
            )
        left, right = self.value(depth - 1), self.value(depth - 1)
        forms = [f"({left} {self.pick(self.operators)} {right})"] * 8
        forms += [
            f"-{left}",
            f"abs({left})",
            f"min({left}, {right})",
            f"max({left}, {right})",
            "len(b)",
            "0.5",
        ]
        return self.pick(
            [*forms, f"({left} if {self.test(0)} else {right})", f"({left} >> 3)", f"({left} << 5)"]
        )

    def test(self, depth=1):
        left, right = self.value(depth), self.value(depth)
        compared = f"{left} {self.pick(['<', '<=', '==', '!=', '>', '>='])} {right}"
        return self.pick(
            [compared, compared, left, f"not {left}", f"0 <= {left} < {right}", f"{left} and {compared}"]
        )

    def statement(self, depth=1):
        one, other = (self.pick([self.pick(SCALARS), self.pick(self.places)]) for _ in range(2))
        forms = [f"{one} = {self.value()}", f"t {self.pick('+-')}= {self.value()}"] * 3
        forms += [
            f"{one} += {self.value(1)}",
            f"{one}, {other} = {other}, {self.value(1)}",
            f"{one} = {self.test(0)}",
        ]
        if depth:
            rare = self.pick(
                ["break", "continue", "return t", "log.append(t)", f"{one} = None", f"{one} = False"]
            )
            forms += [f"if {self.test()}: {self.pick([rare, self.statement(0)])}"] * 4
        return self.pick(forms)

    def function(self, number):
        self.operators = self.pick(
            [["+", "-", "*"], ["+", "-", "*", "/"], ["+", "*", "//", "%", "&", "|", "^"]]
        )
        head = f"def f{number}(a, b, x, y, n, o, grid, points, log):\n"
        if number % 4 == 0:
            self.names, self.places = ["x", "y", "n"], ["o.x", "a[n]", "o.y"]
            return f"{head}    if {self.test()}:\n        return {self.value()}\n    return {self.pick([self.value, self.test])()}\n"
        self.names, self.places = [*SCALARS, "i"], self.random.sample(PLACES, 2)
        body = "".join(f"        {self.statement()}\n" for _ in range(self.random.randint(1, 3)))
        start = "    t = u = v = w = x\n    i, p, row = 0, o, grid[0]\n"
        if number % 4 == 1:
            start = f"    global {', '.join(SHARED)}\n{start}"
        return f"{head}{start}    {self.pick(HEADERS)}\n{body}    return t, u, v, w, x, y, i\n"


class Fields:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __repr__(self):
        return repr((self.x, self.y))


class Slots:
    __slots__ = ("x", "y")
    __init__, __repr__ = Fields.__init__, Fields.__repr__


def arguments(seed):
    chance = random.Random(seed)
    is_float, oddness = seed % 100 < 50, chance.choice([0, 0, 0.03, 0.2])

    def number():
        if chance.random() < oddness:
            return chance.choice([*EDGES, *ODD_FLOATS, True, None])
        return chance.uniform(-9, 9) if is_float else chance.randint(-40, chance.choice([9, 999, 2**33]))

    def sequence():
        items = [number() for _ in range(chance.choice([0, 12, 12, 12]))]
        small = [chance.randrange(256) for _ in items]
        buffers = [
            bytes(small),
            bytearray(small),
            memoryview(bytearray(small)),
            array(chance.choice("hiqb"), [each - 128 for each in small]),
        ]
        return chance.choice(
            [items, items, items, tuple(items), array("d", small) if is_float else chance.choice(buffers)]
        )

    first, record = sequence(), chance.choice([Fields, Slots])
    scalars = [number(), chance.choice([number(), 3]), chance.randint(0, 12)]
    grid, points = ([make(number(), number()) for _ in range(12)] for make in (lambda *row: [*row], record))
    return [first, chance.choice([first, sequence(), sequence()]), *scalars, points[0], grid, points, []]


def outcome(function, seed):
    given = arguments(seed)
    try:
        result = function(*given)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        frame = error.__traceback__.tb_next
        numbers = {
            name: value for name, value in frame.tb_frame.f_locals.items() if len(name) == 1 and name > "b"
        }
        result = (error, frame.tb_lineno, sorted(numbers.items()))
    shared = [function.__globals__.get(name) for name in SHARED]
    return repr([result, shared, *(list(each) if isinstance(each, memoryview) else each for each in given)])


def load(path):
    spec = importlib.util.spec_from_file_location("loops", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pycc", required=True)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=60)
    options = parser.parse_args()
    sys.set_int_max_str_digits(0)
    texts = {
        seed: Writer(seed).function(seed) for seed in range(options.first, options.first + options.count)
    }
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "loops.py")
        source.write_text("LIMIT = 5\n" + "".join(texts.values()))
        build = [options.pycc, "build", source, "--ext", "--strict", "--python", sys.executable, "-o", folder]
        subprocess.run(build, check=True, env={**os.environ, "PYCC_HOSTED_ONLY": "1"})
        modules = [load(source), load(next(Path(folder).glob("*.so")))]
    for seed, text in texts.items():
        for trial in range(seed * 100, seed * 100 + 100):
            expected, actual = (outcome(getattr(module, f"f{seed}"), trial) for module in modules)
            if actual != expected:
                sys.exit(f"{text}on {arguments(trial)}\nCPython: {expected}\n   pycc: {actual}")


if __name__ == "__main__":
    main()
