"""Makes a random program from a seed."""

import random
import re
import textwrap

import grammar

PLACEHOLDER = re.compile(r"<(\$?[a-z]+)>")
PARAMETERS = "a, b, items, value"
ARGUMENTS = "(<int>, <int>, <list>, <any>)"
GUARD = "try:{}\nexcept Exception as error:\n    show(error)"


def indented(code: str) -> str:
    return "\n" + textwrap.indent(code, "    ")


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.functions: list[str] = []
        self.generators: list[str] = []
        self.is_generator = False
        self.has_finalizers = self.random.random() < 0.2
        # A program that uses few of the rules goes deeper into them, and is optimised further.
        self.share = self.random.choice([0.15, 0.3, 0.6, 1.0])
        self.branches = {kind: self.some(rules) for kind, rules in grammar.BRANCHES.items()}
        self.statements = self.some(grammar.STATEMENTS + grammar.DRIVING)
        self.compound = self.some(grammar.COMPOUND)

    def some(self, rules: list[str]) -> list[str]:
        if self.has_finalizers:
            # When a cycle dies is not promised.
            rules = [rule for rule in rules if not re.search(r"\.(link|extra) = |lambda|for x in", rule)]
        return self.random.sample(rules, max(2, int(len(rules) * self.share)))

    def expand(self, rule: str, depth: int, nesting: int = 0, in_loop: bool = False) -> str:
        return PLACEHOLDER.sub(lambda found: self.part(found[1], depth, nesting, in_loop), rule)

    def part(self, kind: str, depth: int, nesting: int, in_loop: bool) -> str:
        choose = self.random.choice
        if kind.startswith("$"):
            return choose(grammar.VARIABLES[kind[1:]])
        if kind in ("block", "loop"):
            count = self.random.randint(1, 3)
            return indented(
                "\n".join(self.statement(nesting + 1, in_loop or kind == "loop") for _ in range(count))
            )
        if kind == "jump":
            rules = grammar.IN_FUNCTION + grammar.IN_LOOP * in_loop + grammar.IN_GENERATOR * self.is_generator
            return self.expand(choose(rules), depth)
        if kind == "helper":
            return self.expand(choose(self.functions) + ARGUMENTS if self.functions else "<small>", 0)
        if kind == "generator":
            return self.expand(
                choose(self.generators) + ARGUMENTS if self.generators else "(y for y in <list>)", 0
            )
        if depth > 0 and kind in self.branches and self.random.random() < 0.7:
            return self.expand(choose(self.branches[kind]), depth - 1)
        leaf = self.expand(choose(grammar.LEAVES[kind]), 0)
        return f"({leaf})" if kind == "int" and not leaf.isalpha() else leaf

    def statement(self, nesting: int, in_loop: bool) -> str:
        rules = self.statements
        if nesting < 3 and self.random.random() < 0.35:
            rules = self.compound
        elif self.is_generator and self.random.random() < 0.3:
            rules = grammar.IN_GENERATOR
        return self.expand(self.random.choice(rules), self.random.randint(1, 3), nesting, in_loop)

    def function(self, name: str) -> str:
        statements = [self.statement(0, False) for _ in range(self.random.randint(3, 7))]
        if self.random.random() < 0.6:
            statements = [GUARD.format(indented(statement)) for statement in statements]
        last = "yield a" if self.is_generator else "return a"
        body = [self.expand(grammar.FUNCTION_START, 0), *statements, grammar.FUNCTION_END, last]
        return f"def {name}({PARAMETERS}):" + indented("\n".join(body))

    def program(self) -> str:
        parts = [grammar.PRELUDE.replace("<finalizer>", grammar.FINALIZER * self.has_finalizers)]
        for number in range(self.random.randint(2, 4)):
            self.is_generator = self.random.random() < 0.35
            parts.append(self.function(f"f{number}"))
            (self.generators if self.is_generator else self.functions).append(f"f{number}")
        numbers = [self.random.choices([*grammar.EDGES, *range(-9, 30)], k=5) for _ in range(4)]
        cases = [(a, b, items) for a, b, *items in numbers]
        for name in self.functions + self.generators:
            call = f"{name}(a, b, items, {self.random.choice(['None', 'a', 'str(b)'])})"
            shown = f"print(list({call}))" if name in self.generators else f"print({call})"
            parts.append(f"for a, b, items in {cases}:" + indented(GUARD.format(indented(shown))))
        return "\n\n".join(parts) + "\nprint(tally)\n"


def generate(seed: int) -> str:
    return Generator(seed).program()
