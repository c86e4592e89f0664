import sys
from collections import namedtuple
from enum import Enum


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


def options():
    return Enum("Bit", "OFF ON", start=0)  # error: [unsupported]


def proxy():
    return super()  # error: [unsupported]


[base, metaclass, fields, options, proxy][len(sys.argv)]()
