"""One run reports the problems that lie behind another."""

import sqlite3  # error: [no-native-module]
from ctypes import CDLL  # error: [no-native-module]


def parse(text):
    return eval(text)  # error: [needs-interpreter]


def dump(rows):
    for row in rows:
        print(len(row), globals())  # error: [needs-interpreter]
    if rows:
        exec("done = True")  # error: [needs-interpreter]


print(parse("1") + 1, CDLL)
dump(sqlite3.connect(":memory:").execute("select 1"))
