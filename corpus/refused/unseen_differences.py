"""What would otherwise differ from CPython without a word."""

import enum
import json
import sys
import textwrap
import types
from collections import OrderedDict, namedtuple
from dataclasses import KW_ONLY, dataclass

Pair = namedtuple("Pair", "a b")


def pause():
    yield


choice = input()
if choice == "raw":
    open("data", "rb", 0)  # error: [unsupported]
elif choice == "order":
    dict.__iter__(OrderedDict())  # error: [unsupported]
elif choice == "mark":
    types.coroutine(pause)  # error: [unsupported]
elif choice == "micro":
    print(sys.version_info >= (3, sys.version_info.minor, 2))  # error: [unsupported]
elif choice == "codec":
    print(choice.encode("cp1252" if input() else "utf-8"))  # error: [needs-interpreter]
elif choice == "weak":
    print(textwrap.TextWrapper().__weakref__)  # error: [unsupported]
elif choice == "slots":
    print(Pair.__slots__)  # error: [unsupported]
elif choice == "alias":
    print(type(list[int]))  # error: [unsupported]
elif choice == "chunks":

    class Log:
        def write(self, text):
            print(text)

    json.dump([1], Log())  # error: [unsupported]
elif choice == "wrapper":

    class Wrapper(textwrap.TextWrapper):  # error: [unsupported]
        def _split(self, text):
            return [text]

elif choice == "special":

    class Shown:  # error: [dynamic-shape]
        if input():

            def __repr__(self):
                return "shown"

elif choice == "flag":

    class Mode(enum.Flag):
        HALF = 0.5
        NEXT = enum.auto()  # error: [unsupported]

else:

    @dataclass
    class Twice:
        _: KW_ONLY
        again: KW_ONLY  # error: [unsupported]
