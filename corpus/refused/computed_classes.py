import sys
from collections import namedtuple


def choose():
    return int if sys.argv[1:] else float


def base():
    class Number(choose()):  # error: [dynamic-shape]
        pass


def metaclass():
    class Meta(type):  # error: [dynamic-shape]
        pass


def fields():
    return namedtuple("Row", sys.argv)  # error: [dynamic-shape]


def groups():
    try:
        pass
    except* ValueError:  # error: [unsupported]
        pass


def proxy():
    return super()  # error: [unsupported]


[base, metaclass, fields, groups, proxy][len(sys.argv)]()
