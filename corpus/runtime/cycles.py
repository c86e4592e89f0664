"""The collector frees cycles, runs their finalisers first, and spares what they resurrect."""

import gc


class Node:
    def __init__(self, name):
        self.name = name
        self.other = None
        self.children = []

    def __del__(self):
        if self.name:
            print("del", self.name, self.other.name if self.other else None)
        if self.name == "phoenix":
            saved.append(self)


class Quiet:
    def __init__(self, number):
        self.me = self
        self.table = {number: self}
        self.text = str(number) * 10


saved = []


def pair(first, second):
    a, b = Node(first), Node(second)
    a.other, b.other = b, a
    return a


def closure_cycle():
    node = Node("closure")

    def again():
        return node

    node.children.append(again)
    return again().name


def generator_cycle():
    def body(box):
        try:
            yield len(box)
        finally:
            print("generator closed")

    box = []
    box.append(body(box))
    return next(box[0])


def main():
    gc.disable()
    print(gc.isenabled())
    pair("a", "b").children.append(Node("leaf"))
    kept = pair("c", "d")
    print("before")
    print(gc.collect() > 0)

    pair("phoenix", "friend")
    gc.collect()
    print(saved[0].other.other.name)
    saved.clear()
    gc.collect()

    print(closure_cycle())
    gc.collect()
    print(generator_cycle())
    gc.collect()

    gc.enable()
    survivors = []
    for number in range(50_000):
        quiet = Quiet(number)
        if number % 10_000 == 0:
            survivors.append(quiet)
    print([quiet.me.table[index * 10_000].text[:6] for index, quiet in enumerate(survivors)])
    kept.other.other = None
    kept = None
    print("end")


main()
