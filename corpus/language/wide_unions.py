"""Attributes and methods of a value that can be of very many classes."""


class Node:
    def __init__(self, left=None):
        self.left = left

    def depth(self, start=0, *, step=1):
        return start + step if self.left is None else self.left.depth(start + step, step=step)


class N0(Node): weight = 0
class N1(Node): weight = 1
class N2(Node): weight = 2
class N3(Node): weight = 3
class N4(Node): weight = 4
class N5(Node): weight = 5
class N6(Node): weight = 6
class N7(Node): weight = 7
class N8(Node): weight = 8
class N9(Node): weight = 9
class N10(Node): weight = 10
class N11(Node): weight = 11
class N12(Node): weight = 12
class N13(Node): weight = 13
class N14(Node): weight = 14
class N15(Node): weight = 15
class N16(Node): weight = 16
class N17(Node): weight = 17
class N18(Node): weight = 18
class N19(Node): weight = 19
class N20(Node): weight = 20
class N21(Node): weight = 21
class N22(Node): weight = 22
class N23(Node): weight = 23
class N24(Node): weight = 24
class N25(Node): weight = 25


class Computed(Node):
    @property
    def weight(self):
        return 0.5

    def depth(self, start=0, *, step=1):
        raise ValueError(start)


class Hooked:
    def __getattr__(self, name):
        return name


class Shadowed(Node):
    def __init__(self):
        self.depth = lambda start, step: "own"


nodes = [None, "text", Hooked(), Shadowed(), Computed()]
for kind in [N0, N1, N2, N3, N4, N5, N6, N7, N8, N9, N10, N11, N12, N13, N14, N15, N16, N17, N18, N19, N20, N21, N22, N23, N24, N25]:
    nodes.append(kind(nodes[-1] if len(nodes) % 9 != 6 else None))
for node in nodes:
    for action in range(3):
        try:
            if action == 0:
                print(node.weight, end=" ")
            elif action == 1:
                print(node.depth(1, step=2), end=" ")
            else:
                node.weight = "set"
                print(node.weight)
        except (AttributeError, TypeError, ValueError) as error:
            print(type(error).__name__, end=" ")
