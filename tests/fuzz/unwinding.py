"""Compares with CPython when suspended generators close, in random functions that raise, catch and jump."""

import argparse
import difflib
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

PRELUDE = """
def closing(name):
    try: yield
    finally: print("closed", name)
def started(name):
    generator = closing(name)
    next(generator)
    return generator
class Passes:
    def __enter__(self): pass
    def __exit__(self, *details): print("exit")
class Suppresses(Passes):
    def __exit__(self, *details): return True
class Fails(Passes):
    def __exit__(self, *details):
        held = started("exit")
        raise IndexError
def yes(): return len(__name__) > 1
"""
# A program that keeps an exception is compiled differently.
KEEPER = """
import sys
errors, traces = [], []
class Keeps(Passes):
    def __exit__(self, kind, error, trace): traces.append(trace)
"""
KEEPING = ["errors.append(sys.exception())", "traces.append(sys.exc_info()[2])"]
USING = [
    "if errors: raise errors.pop()",
    "if traces: raise KeyError().with_traceback(traces.pop())",
    "errors.clear()",
    "traces.clear()",
]
ERRORS = ["KeyError", "ValueError"]


@dataclass(frozen=True)
class Place:
    depth: int
    # Not while an exception is handled or could be suppressed, where a generator may end up in a cycle.
    may_yield: bool
    in_handler: bool = False
    in_loop: bool = False


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.keeps = seed % 3 == 0
        self.count = 0
        self.functions: list[str] = []
        self.generators: list[str] = []

    def block(self, place: Place) -> list[str]:
        lines = [line for _ in range(self.random.randint(1, 2)) for line in self.statement(place)]
        return [f"    {line}" for line in lines]

    def statement(self, place: Place) -> list[str]:
        self.count += 1
        if place.depth > 0 and self.random.random() < 0.5:
            return self.compound(replace(place, depth=place.depth - 1))
        choice = self.random.choice
        options = [
            f"v{self.random.randrange(3)} = started({self.count})",
            f"if yes(): raise {choice(ERRORS)}",
        ] * 2
        options += [f"print({self.count})", f"if {choice(['yes()', 'not yes()'])}: return"]
        options += ["if yes(): raise"] * place.in_handler + ["yield"] * place.may_yield
        options += [f"if {choice(['yes()', 'not yes()'])}: {choice(['break', 'continue'])}"] * place.in_loop
        options += [choice(USING), *KEEPING * place.in_handler] * self.keeps
        options += [f"{name}()" for name in self.functions]
        if self.generators:
            made = f"{choice(self.generators)}()"
            uses = [f"for _ in {made}: pass", f"w = {made}; next(w, 0)", f"w = {made}; next(w, 0); w.close()"]
            options += [choice(uses + [f"yield from {made}"] * place.may_yield)] * 2
        return [choice(options)]

    def compound(self, place: Place) -> list[str]:
        quiet = replace(place, may_yield=False)
        match self.random.choice(["except", "except", "except", "finally", "finally", "with", "for"]):
            case "except":
                clause = f"except {self.random.choice([*ERRORS, 'Exception'])}"
                clause += self.random.choice([":", f" as e{self.count}:"])
                lines = ["try:", *self.block(place), clause, *self.block(replace(quiet, in_handler=True))]
                return lines + (["else:", *self.block(place)] if self.random.random() < 0.3 else [])
            case "finally":
                return ["try:", *self.block(place), "finally:", *self.block(quiet)]
            case "with":
                manager = self.random.choice(["Passes", "Suppresses", "Fails"] + ["Keeps"] * self.keeps)
                return [f"with {manager}():", *self.block(quiet if manager == "Suppresses" else place)]
            case _:
                return ["for _ in 'ab':", *self.block(replace(place, in_loop=True))]

    def case(self) -> list[str]:
        self.functions, self.generators, lines = [], [], []
        for is_generator in [self.random.random() < 0.35 for _ in range(4)] + [False]:
            self.count += 1
            name = f"f{self.count}"
            lines += [f"def {name}():", f"    first = started({self.count})"]
            lines += self.block(Place(2, is_generator)) + ["    yield"] * is_generator
            (self.generators if is_generator else self.functions).append(name)
        lines += [f"try: {name}()", "except Exception: print('caught')"]
        return lines + ["print('returned'); errors.clear(); print('cleared'); traces.clear()"] * self.keeps


def program(seed: int) -> str:
    writer = Writer(seed)
    return PRELUDE + KEEPER * writer.keeps + "\n".join(line for _ in range(12) for line in writer.case())


def agrees(seed: int, pycc: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        source, executable = Path(folder, "main.py"), Path(folder, "main")
        source.write_text(program(seed), encoding="utf-8")
        subprocess.run(
            [pycc, "build", "--strict", "--python", sys.executable, source, "-o", executable], check=True
        )
        expected, actual = (
            subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
            for command in ([sys.executable, str(source)], [str(executable)])
        )
    if actual != expected:
        print(f"--first {seed} --count 1", *list(difflib.unified_diff(expected, actual))[2:16], sep="\n")
    return actual == expected


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pycc", default="target/release/pycc")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=40, help="how many programs to compare")
    parser.add_argument("--print", action="store_true", help="only print the program of the first seed")
    arguments = parser.parse_args()
    if arguments.print:
        print(program(arguments.first))
        return 0
    seeds = range(arguments.first, arguments.first + arguments.count)
    with ThreadPoolExecutor(2) as pool:
        return int(not all(list(pool.map(lambda seed: agrees(seed, arguments.pycc), seeds))))


if __name__ == "__main__":
    sys.exit(main())
