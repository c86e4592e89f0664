"""Which overrides in a subclass of a builtin the builtins and the library heed."""

import array
import collections
import io
import json
import math


class Number:
    def __radd__(self, other):
        return "radd"

    def __rmul__(self, other):
        return "rmul"


class Whole(int):
    def __rmul__(self, other):
        return "rmul"


class Real(float):
    def __float__(self):
        return 9.0


class Text(str):
    def __str__(self):
        return "other"


class Items(list):
    pass


class Stream(list):
    def __iter__(self):
        return iter([1, 2])


class Pair(tuple):
    def __iter__(self):
        return iter([8, 9])


class Table(dict):
    def __getitem__(self, key):
        return "item"

    def keys(self):
        return ["z"]

    def items(self):
        return [("y", 1)]


class Members(set):
    def __iter__(self):
        return iter([2])


class Huge:
    def __index__(self):
        return 2**70


class Opaque:
    __iter__ = None

    def __getitem__(self, index):
        return 1


def add(left, right):
    left += right
    return left


def multiply(left, right):
    left *= right
    return left


def keywords(**given):
    return given


def unpack(value):
    first, second = value


def dumped(value):
    file = io.StringIO()
    json.dump(value, file)
    return json.dumps(value), json.dumps(value, indent=1), file.getvalue()


def kinds(values):
    return [type(value).__name__ for value in values]


for case in [
    lambda: [add(left, Number()) for left in ([], bytearray(), collections.deque(), array.array("i"))],
    lambda: [multiply(left, Number()) for left in ([], Items(), bytearray(), collections.deque())],
    lambda: add(Items(), Number()),
    lambda: multiply([1], Whole(2)),
    lambda: collections.Counter("a") + collections.Counter("b") + Number(),
    lambda: complex(Real(1)),
    lambda: print(1, 2, sep=Text("-")),
    lambda: kinds(Text("a").partition("z") + "a".rpartition(Text("a"))),
    lambda: kinds([Text("a").format(), Text("{}").format(1), Text("a") % (), Text("%s") % 1]),
    lambda: isinstance(1, Pair((int,))),
    lambda: math.dist(Pair((1,)), (2,)),
    lambda: keywords(**Table(a=1)),
    lambda: {1}.isdisjoint(Members({1})),
    lambda: (dumped(Stream()), dumped(Table()), dumped(Table(a=1))),
    lambda: [1][Huge()],
    lambda: "a"[Huge()],
    lambda: [1] * Huge(),
    lambda: unpack(Opaque()),
    lambda: [*Opaque()],
]:
    try:
        print(case())
    except (TypeError, IndexError, OverflowError) as error:
        print(type(error).__name__, error)
