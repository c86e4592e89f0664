"""Compares with CPython when objects die and suspended generators close, in random functions that raise, catch and jump."""

import argparse
import difflib
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

PRELUDE = """
import gc
gc.disable()
def collect():
    # Finalisers can leave new cycles.
    for _ in range(4): gc.collect()
def twice(name):
    try: yield; yield
    finally: print("ended", name)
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
# So is one with a finaliser.
FINALIZER = """
class started:
    def __init__(self, name): self.name = name
    def __del__(self): print("gone", self.name)
"""
COROUTINES = """
class Pause:
    def __await__(self): yield
class Awaits:
    def __init__(self, manager): self.manager = manager
    async def __aenter__(self): pass
    async def __aexit__(self, *details):
        await Pause()
        return self.manager.__exit__(*details)
def step(coroutine):
    try: coroutine.send(None)
    except StopIteration: pass
"""
KEEPING = ["errors.append(sys.exception())", "traces.append(sys.exc_info()[2])"]
USING = [
    "if errors: raise errors.pop()",
    "if traces: raise KeyError().with_traceback(traces.pop())",
    "errors.clear()",
    "traces.clear()",
]
ERRORS = ["KeyError", "ValueError"]
ENDINGS = ["pass", "w.close()", "w = None", "w.throw(KeyError)", "w.throw(GeneratorExit)"]
END_OF_CASE = "print('collecting'); collect(); print('next case')"


@dataclass(frozen=True)
class Place:
    depth: int
    may_yield: bool
    in_handler: bool = False
    in_loop: bool = False


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.keeps = seed % 3 == 0
        self.is_async = seed % 5 < 2
        self.pause = "await Pause()" if self.is_async else "yield"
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
        options += ["if yes(): raise"] * place.in_handler + [
            choice([self.pause, self.among_operands(self.pause)])
        ] * 2 * place.may_yield
        options += [f"if {choice(['yes()', 'not yes()'])}: {choice(['break', 'continue'])}"] * place.in_loop
        options += [choice(USING), *KEEPING * place.in_handler] * self.keeps
        options += [f"{name}()" for name in self.functions]
        if self.generators:
            options += [self.use(f"{choice(self.generators)}()", place)] * 4
        return [choice(options)]

    def use(self, made: str, place: Place) -> str:
        if self.is_async:
            step, whole, delegation = "step({})", f"{made}.__await__()", f"await {made}"
        else:
            step, whole, delegation = "next({}, 0)", made, f"yield from {made}"
        ending = self.random.choice([*ENDINGS, step.format("w")])
        uses = [f"for _ in {whole}: pass", step.format(made)]
        uses += [f"w = {made}; {step.format('w')}; {ending}"] * 3
        uses += [delegation, self.among_operands(delegation)] * place.may_yield
        return self.random.choice(uses)

    def among_operands(self, expression: str) -> str:
        return f"slice(started(-{self.count}), started({self.count}), ({expression}))"

    def compound(self, place: Place) -> list[str]:
        match self.random.choice(["except", "except", "except", "finally", "finally", "with", "for"]):
            case "except":
                clause = f"except {self.random.choice([*ERRORS, 'Exception', 'GeneratorExit'])}"
                clause += self.random.choice([":", f" as e{self.count}:"])
                lines = ["try:", *self.block(place), clause, *self.block(replace(place, in_handler=True))]
                return lines + (["else:", *self.block(place)] if self.random.random() < 0.3 else [])
            case "finally":
                return ["try:", *self.block(place), "finally:", *self.block(place)]
            case "with":
                manager = self.random.choice(["Passes", "Suppresses", "Fails"] + ["Keeps"] * self.keeps)
                awaits = self.is_async and place.may_yield and self.random.random() < 0.5
                return [
                    f"async with Awaits({manager}()):" if awaits else f"with {manager}():",
                    *self.block(place),
                ]
            case _:
                items = self.random.choice(["'ab'", f"twice({self.count})"])
                return [f"for _ in {items}:", *self.block(replace(place, in_loop=True))]

    def case(self) -> list[str]:
        self.functions, self.generators, lines = [], [], []
        for is_generator in [self.random.random() < 0.35 for _ in range(4)] + [False]:
            self.count += 1
            name = f"f{self.count}"
            keyword = "async def" if is_generator and self.is_async else "def"
            lines += [f"{keyword} {name}():", f"    first = started({self.count})"]
            lines += self.block(Place(2, is_generator)) + [f"    {self.pause}"] * is_generator
            (self.generators if is_generator else self.functions).append(name)
        lines += [f"try: {name}()", "except BaseException as error: print('caught', type(error).__name__)"]
        lines += ["print('returned'); errors.clear(); print('cleared'); traces.clear()"] * self.keeps
        return [*lines, END_OF_CASE]


def program(seed: int) -> str:
    writer = Writer(seed)
    prelude = PRELUDE + COROUTINES * writer.is_async + KEEPER * writer.keeps + FINALIZER * (seed % 4 == 0)
    return prelude + "\n".join(line for _ in range(12) for line in writer.case())


def comparable(expected: str, actual: str) -> tuple[list[str], list[str]]:
    """The lines of each, without the cases where CPython leaves a cycle, whose objects may die in any order."""
    cases = zip_longest(expected.split("next case\n"), actual.split("next case\n"), fillvalue="")
    pairs = [pair for pair in cases if not pair[0].partition("collecting\n")[2]]
    return "".join(pair[0] for pair in pairs).splitlines(), "".join(pair[1] for pair in pairs).splitlines()


def agrees(seed: int, pycc: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        source, executable = Path(folder, "main.py"), Path(folder, "main")
        source.write_text(program(seed), encoding="utf-8")
        subprocess.run(
            [pycc, "build", "--strict", "--python", sys.executable, source, "-o", executable], check=True
        )
        outputs = [
            subprocess.run(command, capture_output=True, text=True, check=True).stdout
            for command in ([sys.executable, str(source)], [str(executable)])
        ]
    expected, actual = comparable(*outputs)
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
