"""Makes a random program from a seed."""

import ast
import random
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

import grammar

PLACEHOLDER = re.compile(r"<(\$?[a-z]+)>")
WORD = re.compile(r"(?<![.\w])\w+")
ARGUMENTS = "(<int>, <int>, <any>)"
GUARD = "try:{}\nexcept Exception as error:\n    show(error)"
# When a cycle dies is not promised, and the second kind would bring finalisers into a program without them.
MAKES_CYCLES = re.compile(r"\.(link|extra) = <")
CLOSES = re.compile(r"^(try|with)\b")


@dataclass(frozen=True)
class Flavour:
    """What the programs of one build share, because the compiler decides it for all of them at once."""

    has_finalizers: bool
    closes_generators: bool
    is_strict: bool


def definitions(source: str) -> dict[str, str]:
    """The source of each top-level statement, by the name that it defines."""
    found = {}
    for statement in ast.parse(source).body:
        text = ast.unparse(statement)
        found[getattr(statement, "name", None) or text.removeprefix("import ").split()[0]] = text
    return found


PRELUDE = definitions(Path(__file__).with_name("prelude.py.in").read_text(encoding="utf-8"))


def indented(code: str) -> str:
    return "\n" + textwrap.indent(code, "    ")


class Generator:
    def __init__(self, seed: int, flavour: Flavour) -> None:
        self.random = random.Random(seed)
        self.flavour = flavour
        self.functions: list[str] = []
        self.generators: list[str] = []
        self.is_generator = False
        # A program that uses few of the rules goes deeper into them, and is optimised further.
        self.share = self.random.choice([0.1, 0.2, 0.4, 1.0])
        self.branches = {kind: self.some(rules) for kind, rules in grammar.BRANCHES.items()}
        self.statements = self.some(grammar.STATEMENTS)
        self.compound = self.some(grammar.COMPOUND)
        if flavour.has_finalizers:
            self.branches["int"] += [rule for rule in grammar.BRANCHES["int"] if "<node>" in rule]
            self.branches["any"].append("<node>")
        if not flavour.is_strict and self.random.random() < 0.6:
            self.statements += self.random.sample(grammar.FOREIGN_STATEMENTS, 1)
            for kind, rules in grammar.FOREIGN.items():
                self.branches[kind].append(self.random.choice(rules))

    def some(self, rules: list[str]) -> list[str]:
        if self.flavour.has_finalizers:
            rules = [rule for rule in rules if not MAKES_CYCLES.search(rule)]
        if not self.flavour.closes_generators:
            rules = [rule for rule in rules if "managed" not in rule and "yield from" not in rule]
        return self.random.sample(rules, max(2, int(len(rules) * self.share)))

    def expand(self, rule: str, depth: int, nesting: int = 0, in_loop: bool = False) -> str:
        return PLACEHOLDER.sub(lambda found: self.part(found[1], depth, nesting, in_loop), rule)

    def part(self, kind: str, depth: int, nesting: int, in_loop: bool) -> str:
        choose = self.random.choice
        if kind.startswith("$"):
            return choose(list(grammar.VARIABLES[kind[1:]]))
        if kind in ("block", "loop", "case"):
            count = self.random.randint(1, 1 if kind == "case" else 3 - nesting // 2)
            block = "\n".join(self.statement(nesting + 1, in_loop or kind == "loop") for _ in range(count))
            return textwrap.indent(indented(block), "    " * (kind == "case"))
        if kind == "cleanup":
            # CPython leaves a generator in a cycle if it yields while it is being closed.
            was_generator = self.is_generator
            self.is_generator &= not self.flavour.has_finalizers
            block = self.part("block", depth, nesting, in_loop)
            self.is_generator = was_generator
            return block
        if kind == "jump":
            return self.expand(choose(grammar.IN_FUNCTION + grammar.IN_LOOP * 2 * in_loop), depth)
        if kind == "helper":
            call = f"({choose(self.functions)}{ARGUMENTS} if fuel() else 0)" if self.functions else "(1)"
            return self.expand(call, 0)
        if kind == "generator":
            call = choose(self.generators) + ARGUMENTS if self.generators else "(y for y in <list>)"
            return self.expand(call, 0)
        if depth > 0 and kind in self.branches and self.random.random() < 0.7:
            return self.expand(choose(self.branches[kind]), depth - 1)
        leaf = self.expand(choose(grammar.LEAVES[kind]), 0)
        return (
            f"({leaf})"
            if kind == "int" and not leaf.isalpha() or leaf.startswith("-") and len(leaf) > 1
            else leaf
        )

    def may_catch(self) -> bool:
        return self.flavour.closes_generators or not self.is_generator

    def statement(self, nesting: int, in_loop: bool) -> str:
        rules = self.statements
        if nesting < 3 and self.random.random() < 0.35 - nesting * 0.07:
            rules = [rule for rule in self.compound if self.may_catch() or not CLOSES.match(rule)] or rules
        elif self.is_generator and self.random.random() < 0.4:
            rules = grammar.IN_GENERATOR[: None if self.flavour.closes_generators else -1]
        return self.expand(self.random.choice(rules), self.random.randint(1, 3), nesting, in_loop)

    def function(self, name: str) -> str:
        statements = [self.statement(0, False) for _ in range(self.random.randint(2, 4))]
        if self.may_catch() and self.random.random() < 0.5:
            statements = [GUARD.format(indented(statement)) for statement in statements]
        words = set(WORD.findall("\n".join(statements)))
        start, shown = ["global tally"] * ("tally" in words), []
        for kind, variables in grammar.VARIABLES.items():
            for variable, first in variables.items():
                if variable in words:
                    start += [f"{variable} = {self.expand(first, 0)}"] if first else []
                    shown += [variable] * (kind not in ("iter", "call"))
        end = [f"print({', '.join(shown)})", "yield a" if self.is_generator else "return a"]
        parameters = self.random.choice(["a, b, value", "a: int, b: int, value: int | str | None"])
        return f"def {name}({parameters}):" + indented("\n".join(start + statements + end))

    def prelude(self, code: str) -> list[str]:
        """The definitions that the code needs, directly or not."""
        needed: set[str] = set()
        while more := (set(WORD.findall(code)) & PRELUDE.keys()) - needed:
            needed |= more
            code = "\n".join(PRELUDE[name] for name in more)
        parts = [text for name, text in PRELUDE.items() if name in needed]
        return (
            parts if self.flavour.has_finalizers else [part.split("\n    def __del__")[0] for part in parts]
        )

    def program(self) -> str:
        parts = []
        for number in range(self.random.choice([1, 1, 2, 2, 3])):
            self.is_generator = self.random.random() < 0.35
            parts.append(self.function(f"f{number}"))
            (self.generators if self.is_generator else self.functions).append(f"f{number}")
        numbers = [*grammar.EDGES, *range(-9, 30)]
        cases = [tuple(self.random.choices(numbers, k=2)) for _ in range(5)]
        calls = []
        for name in self.functions + self.generators:
            call = f"{name}(a, b, {self.random.choice(['None', 'a', 'str(b)'])})"
            calls.append(f"print(list({call}))" if name in self.generators else f"print({call})")
        parts.append(
            f"for a, b in {cases}:" + indented("\n".join(GUARD.format(indented(it)) for it in calls))
        )
        code = "\n\n".join(parts) + "\n"
        return "\n\n".join([*self.prelude(code), code])


def generate(seed: int, flavour: Flavour) -> str:
    return Generator(seed, flavour).program()
