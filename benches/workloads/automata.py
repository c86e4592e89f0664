"""Regular expressions by hand: structural matching on a syntax tree, sets of states, and a lazy DFA."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from itertools import product


@dataclass(frozen=True)
class Letter:
    text: str


@dataclass(frozen=True)
class Then:
    first: Pattern
    second: Pattern


@dataclass(frozen=True)
class Either:
    left: Pattern
    right: Pattern


@dataclass(frozen=True)
class Star:
    inner: Pattern


Pattern = Letter | Then | Either | Star


class Machine:
    def __init__(self, pattern: Pattern) -> None:
        self.edges: list[list[tuple[str | None, int]]] = [[], []]
        self.link(pattern, 0, 1)

    def new_state(self) -> int:
        self.edges.append([])
        return len(self.edges) - 1

    def link(self, pattern: Pattern, start: int, end: int) -> None:
        match pattern:
            case Letter(text):
                self.edges[start].append((text, end))
            case Then(first, second):
                middle = self.new_state()
                self.link(first, start, middle)
                self.link(second, middle, end)
            case Either(left, right):
                self.link(left, start, end)
                self.link(right, start, end)
            case Star(inner):
                hub = self.new_state()
                self.edges[start].append((None, hub))
                self.edges[hub].append((None, end))
                self.link(inner, hub, hub)

    def closure(self, states: set[int]) -> frozenset[int]:
        stack = list(states)
        while stack:
            for label, target in self.edges[stack.pop()]:
                if label is None and target not in states:
                    states.add(target)
                    stack.append(target)
        return frozenset(states)

    def step(self, states: frozenset[int], letter: str) -> frozenset[int]:
        return self.closure({target for state in states for label, target in self.edges[state] if label == letter})

    def accepts(self, text: str) -> bool:
        states = self.closure({0})
        for letter in text:
            states = self.step(states, letter)
        return 1 in states


def determinise(machine: Machine, letters: str) -> tuple[dict[tuple[int, str], int], set[int]]:
    order = [machine.closure({0})]
    numbers, moves = {order[0]: 0}, {}
    for states in order:
        for letter in letters:
            following = machine.step(states, letter)
            if following not in numbers:
                numbers[following] = len(order)
                order.append(following)
            moves[numbers[states], letter] = numbers[following]
    return moves, {number for states, number in numbers.items() if 1 in states}


def main() -> None:
    for turn in range(int(sys.argv[1]) if len(sys.argv) > 1 else 3):
        anything = Either(Letter("a"), Either(Letter("b"), Letter("c")))
        pattern: Pattern = Then(Star(anything), Letter("abc"[turn % 3]))
        for _ in range(6):
            pattern = Then(pattern, anything)
        words = ["".join(letters) for letters in product("abc", repeat=9)]
        slow = sum(map(Machine(pattern).accepts, words))
        for _ in range(7):
            pattern = Then(pattern, anything)
        moves, accepting = determinise(Machine(pattern), "abc")
        state = hits = 0
        for letter in "".join(words):
            state = moves[state, letter]
            hits += state in accepting
        print(slow, len(moves), len(accepting), hits)


if __name__ == "__main__":
    main()
