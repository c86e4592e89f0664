"""Parse, simplify and print arithmetic with visitors."""
from dataclasses import dataclass, fields, replace


class Node:
    def children(self):
        return [v for f in fields(self) if isinstance(v := getattr(self, f.name), Node)]


@dataclass(frozen=True, slots=True)
class Num(Node):
    value: int | float


@dataclass(frozen=True)
class Var(Node):
    name: str


@dataclass(frozen=True)
class Bin(Node):
    op: str
    left: Node
    right: Node


class Visitor:
    def visit(self, node):
        return getattr(self, f"visit_{type(node).__name__}", self.generic)(node)

    def generic(self, node):
        return node


class Folder(Visitor):
    def visit_Bin(self, node):
        match replace(node, left=self.visit(node.left), right=self.visit(node.right)):
            case Bin(op, Num(a), Num(b)):
                return Num({"+": lambda: a + b, "*": lambda: a * b, "/": lambda: a / b}[op]())
            case Bin("*", Num(1), x) | Bin("*" | "/", x, Num(1)) | Bin("+", x, Num(value=0)):
                return x
            case other:
                return other


class Printer(Visitor):
    visit_Num = staticmethod(lambda node: f"{node.value:g}")

    def visit_Var(self, node):
        return node.name

    def visit_Bin(self, node):
        return "({} {op} {})".format(*map(self.visit, node.children()), op=node.op)


def parse(tokens, floor=0):
    token = tokens.pop()
    left = Num(int(token)) if token.isdecimal() else Var(token)
    while tokens and (power := {"+": 1, "*": 2, "/": 2}[tokens[-1]]) > floor:
        left = Bin(tokens.pop(), left, parse(tokens, power))
    return left


for text in ["1 * x + 0", "3 / 4 * y + 2 * 5", "a / 1 * b", "1 / 0"]:
    tree = parse(text.split()[::-1])
    try:
        small = Folder().visit(tree)
    except ZeroDivisionError as e:
        print(text, "fails:", e)
        continue
    print(Printer().visit(tree), "=>", Printer().visit(small), small, len({tree, small}))
