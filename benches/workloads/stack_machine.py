"""A bytecode machine with an enum of operations and `match`, beside a trie and a union-find."""

from __future__ import annotations

import sys
from enum import IntEnum


class Op(IntEnum):
    PUSH = 0
    LOAD = 1
    STORE = 2
    ADD = 3
    MUL = 4
    MOD = 5
    LESS = 6
    JUMP_IF = 7
    HALT = 8


SOURCE = """
load total; push 31; mul; load i; add; push 1000003; mod; store total
load i; push 1; add; store i; load i; load limit; less; jump_if 0; halt
"""


def assemble(text: str) -> list[tuple[Op, int | str | None]]:
    code: list[tuple[Op, int | str | None]] = []
    for statement in text.strip().replace("\n", ";").split(";"):
        name, *rest = statement.split()
        code.append((Op[name.upper()], None if not rest else int(rest[0]) if rest[0].isdigit() else rest[0]))
    return code


def run(code: list, variables: dict) -> int:
    stack: list = []
    counter = 0
    while True:
        operation, argument = code[counter]
        counter += 1
        match operation:
            case Op.PUSH:
                stack.append(argument)
            case Op.LOAD:
                stack.append(variables[argument])
            case Op.STORE:
                variables[argument] = stack.pop()
            case Op.ADD | Op.MUL:
                right, left = stack.pop(), stack.pop()
                stack.append(left + right if operation is Op.ADD else left * right)
            case Op.MOD:
                right = stack.pop()
                stack[-1] %= right
            case Op.LESS:
                right = stack.pop()
                stack[-1] = stack[-1] < right
            case Op.JUMP_IF if stack.pop():
                counter = argument
            case Op.HALT:
                return variables["total"]


def count_prefixes(words: list[str]) -> int:
    root: dict = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node["$"] = True

    def size(node: dict) -> int:
        return 1 + sum(size(child) for key, child in node.items() if key != "$")

    return size(root)


def spanning_weight(count: int, edges: list[tuple[float, int, int]]) -> float:
    parent = list(range(count))

    def find(node: int) -> int:
        while parent[node] != node:
            parent[node] = node = parent[parent[node]]
        return node

    total = 0.0
    for weight, a, b in sorted(edges):
        if (a := find(a)) != (b := find(b)):
            parent[a] = b
            total += weight
    return total


def main() -> None:
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 150_000
    print(run(assemble(SOURCE), {"total": 7, "i": 0, "limit": size}))
    print(count_prefixes([f"{n * n * 7919 % 100_000_007:x}" for n in range(size)]))
    edges = [(n * 7919 % 10007 / 7, n % (size // 4), n * n // 3 % (size // 4)) for n in range(size)]
    print(f"{spanning_weight(size // 4, edges):.3f}")


if __name__ == "__main__":
    main()
