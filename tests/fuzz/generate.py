"""Makes a random program from a seed."""

import ast
import random
import re
import textwrap
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import grammar
import topics

PLACEHOLDER = re.compile(r"<(\$?[a-z]+)>")
WORD = re.compile(r"(?<![.\w])\w+")
ARGUMENTS = "(<int>, <int>, <any>)"
GUARD = "try:{}\nexcept Exception as error:\n    show(error)"
WATCH = "try:{}\nfinally:\n    print('ended')"
ABANDONS = ["print(next({}, None))", "for item in {}:\n    break", "drive({}, b % 4, a % 3 - 1)"]
# When a cycle dies is not promised, and the second kind would bring finalisers into a program without them.
MAKES_CYCLES = re.compile(r"\.(link|extra) = <")
# A mixed executable can neither look inside CPython's exceptions nor hand it an instance.
CROSSES = re.compile(r"except\*|<(node|vector)> (\+|==) <any>|case Shade")
CLOSES = re.compile(r"^(try|with|async with)\b")


@dataclass(frozen=True)
class Flavour:
    """What the programs of one build share, because the compiler decides it for all of them at once."""

    has_finalizers: bool
    closes_generators: bool
    uses_modules: bool
    uses_interpreter: bool
    suits_twins: bool
    topic: dict[str, list[str]]


class Body(Enum):
    """What holds the statements that are being made. Its value shows the result of a call."""

    FUNCTION = "{}"
    GENERATOR = "list({})"
    COROUTINE = "finish({}, 40, 0)"
    ASYNC_GENERATOR = "finish(taken({}, 3, b), 40, 0)"
    MODULE = ""

    @property
    def yields(self) -> bool:
        return self in (Body.GENERATOR, Body.ASYNC_GENERATOR)

    @property
    def awaits(self) -> bool:
        return self in (Body.COROUTINE, Body.ASYNC_GENERATOR)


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
        self.defined: dict[Body, list[str]] = {body: [] for body in Body}
        self.body = Body.FUNCTION
        self.may_suspend = True
        # A program that uses few of the rules goes deeper into them, and is optimised further.
        self.share = self.random.choice([0.1, 0.2, 0.4, 1.0])
        self.branches = {kind: self.some(rules) for kind, rules in grammar.BRANCHES.items()}
        self.statements = self.some(grammar.STATEMENTS)
        self.compound = self.some(grammar.COMPOUND)
        for kind, rules in flavour.topic.items():
            chosen = {"statement": self.statements, "compound": self.compound}.get(kind) or self.branches[
                kind
            ]
            allowed = self.allowed(rules)
            chosen += self.random.choices(allowed, k=max(2, len(chosen) // 3)) if allowed else []
        if flavour.has_finalizers:
            self.branches["int"] += [rule for rule in grammar.BRANCHES["int"] if "<node>" in rule]
            self.branches["any"].append("<node>")
        if flavour.uses_modules and self.random.random() < (0.4 if flavour.uses_interpreter else 0.9):
            self.add(grammar.MIXED, 2)
        if flavour.uses_interpreter and self.random.random() < 0.5:
            self.statements += self.random.sample(grammar.FOREIGN_STATEMENTS, 1)
            self.add(grammar.FOREIGN, 1)

    def add(self, branches: dict[str, list[str]], count: int) -> None:
        for kind, rules in branches.items():
            self.branches[kind] += self.random.choices(rules, k=count)

    def allowed(self, rules: list[str]) -> list[str]:
        if self.flavour.has_finalizers:
            rules = [rule for rule in rules if not MAKES_CYCLES.search(rule)]
        if not self.flavour.closes_generators:
            rules = [rule for rule in rules if "managed" not in rule and "yield from" not in rule]
        if self.flavour.uses_modules and not self.flavour.uses_interpreter:
            rules = [rule for rule in rules if not CROSSES.search(rule)]
        return rules

    def some(self, rules: list[str]) -> list[str]:
        rules = self.allowed(rules)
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
            could_suspend = self.may_suspend
            self.may_suspend &= not self.flavour.has_finalizers
            block = self.part("block", depth, nesting, in_loop)
            self.may_suspend = could_suspend
            return block
        if kind == "jump":
            may_return = self.body not in (Body.ASYNC_GENERATOR, Body.MODULE)
            jumps = grammar.IN_FUNCTION * may_return + grammar.IN_LOOP * 2 * in_loop
            return self.expand(choose(jumps or ["pass"]), depth)
        if kind == "helper":
            return self.expand(f"({self.call(Body.FUNCTION, '1')} if fuel() else 0)", 0)
        if kind == "generator":
            return self.expand(self.call(Body.GENERATOR, "(y for y in <list>)"), 0)
        if kind == "stream":
            return self.expand(self.call(Body.ASYNC_GENERATOR, "ticks(<count>)"), 0)
        if kind == "coroutine":
            call = self.call(Body.COROUTINE, choose(["doubled(<int>)", "taken(<stream>, <count>, <small>)"]))
            return self.expand(f"(finish({call}, <count>, <small>) if fuel() else 0)", 0)
        if depth > 0 and kind in self.branches and self.random.random() < 0.7:
            return self.expand(choose(self.branches[kind]), depth - 1)
        leaf = self.expand(choose(grammar.LEAVES[kind]), 0)
        return (
            f"({leaf})"
            if kind == "int" and not leaf.isalpha() or leaf.startswith("-") and len(leaf) > 1
            else leaf
        )

    def call(self, body: Body, otherwise: str) -> str:
        return self.random.choice(self.defined[body]) + ARGUMENTS if self.defined[body] else otherwise

    def may_catch(self) -> bool:
        return self.flavour.closes_generators or not (self.body.yields or self.body.awaits)

    def suspensions(self) -> list[str]:
        delegates = self.body is Body.GENERATOR and self.flavour.closes_generators
        yields = grammar.IN_GENERATOR[: None if delegates else -1]
        return (yields * self.body.yields + grammar.IN_COROUTINE * self.body.awaits) * self.may_suspend

    def statement(self, nesting: int, in_loop: bool) -> str:
        rules = [rule for rule in self.statements if self.body is not Body.MODULE or "nonlocal" not in rule]
        if nesting < 3 and self.random.random() < 0.35 - nesting * 0.07:
            compound = self.compound + grammar.COMPOUND_IN_COROUTINE * 2 * (
                self.body.awaits and self.may_suspend
            )
            rules = [rule for rule in compound if self.may_catch() or not CLOSES.match(rule)] or rules
        elif self.random.random() < 0.4:
            rules = self.suspensions() or rules
        return self.expand(self.random.choice(rules), self.random.randint(1, 3), nesting, in_loop)

    def suite(self) -> tuple[list[str], list[str]]:
        """Statements that set their variables first and print them last, and those variables."""
        statements = [self.statement(0, False) for _ in range(self.random.randint(2, 4))]
        if self.may_catch() and self.random.random() < 0.5:
            statements = [GUARD.format(indented(statement)) for statement in statements]
        words = set(WORD.findall("\n".join(statements)))
        start = ["global tally"] * ("tally" in words and self.body is not Body.MODULE)
        used, shown = [], []
        for kind, variables in grammar.VARIABLES.items():
            for variable, first in variables.items():
                if variable in words:
                    start += [f"{variable} = {self.expand(first, 0)}"] if first else []
                    used.append(variable)
                    shown += [variable] * (kind not in ("iter", "call"))
        return [*start, *statements, f"print({', '.join(shown)})"], used

    def function(self, name: str) -> str:
        statements = [*self.suite()[0], "yield a" if self.body.yields else "return a"]
        if self.body is Body.GENERATOR and self.may_catch() and self.random.random() < 0.5:
            statements = [WATCH.format(indented("\n".join(statements)))]
        parameters = "a: int, b: int, value: int | str | None"
        if self.flavour.suits_twins:
            # A function without a loop is not worth a twin.
            statements.insert(0, "for step in range(2):\n    b += step * step")
        elif self.random.random() < 0.5:
            parameters = "a, b, value"
        return f"{'async ' * self.body.awaits}def {name}({parameters}):" + indented("\n".join(statements))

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
            [self.body] = self.random.choices(
                list(Body), [12, 6, *([6, 4] if self.flavour.topic is topics.AWAITING else [0, 0]), 0]
            )
            parts.append(self.function(f"f{number}"))
            self.defined[self.body].append(f"f{number}")
        numbers = [*grammar.EDGES, *range(-9, 30)]
        cases = [tuple(self.random.choices(numbers, k=2)) for _ in range(5)]
        steps, ending = [], []
        for body, names in self.defined.items():
            for name in names:
                call = f"{name}(a, b, {self.random.choice(['None', 'a', 'str(b)'])})"
                steps.append(f"print({body.value.format(call)})")
                steps += [self.random.choice(ABANDONS).format(call)] * (body is Body.GENERATOR)
        if self.random.random() < 0.12:
            self.body = Body.MODULE
            statements, used = self.suite()
            steps.append("\n".join(["value = None", *statements]))
            # The order of deaths at exit is not promised.
            ending = [" = ".join([*used, "rest", "None"])]
        parts += [
            f"for a, b in {cases}:" + indented("\n".join(GUARD.format(indented(it)) for it in steps)),
            *ending,
        ]
        code = "\n\n".join(parts) + "\n"
        return "\n\n".join([*self.prelude(code), code])


def halves(source: str) -> tuple[str, str]:
    """A program's definitions, and the statements that call them."""
    definitions, loop, rest = source.partition("\nfor a, b in ")
    return definitions, f"{loop}{rest}\n"


def generate(seed: int, flavour: Flavour) -> str:
    return Generator(seed, flavour).program()
