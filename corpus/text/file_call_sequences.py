"""Each short sequence of calls on a file in each mode.

It prints a checksum for each mode. With an argument it prints every outcome.
"""

import itertools
import os
import sys

NAME = "sequences.txt"
CALLS = "read some line lines next write tell start end truncate flush close".split()


def outcome(action):
    try:
        return repr(action())
    except (OSError, ValueError, StopIteration) as error:
        return f"{type(error).__name__}({error})"


def apply(file, call, data):
    if call == "read":
        return file.read()
    if call == "some":
        return file.read(2)
    if call == "line":
        return file.readline()
    if call == "lines":
        return file.readlines(3)
    if call == "next":
        return next(file)
    if call == "write":
        return file.write(data)
    if call == "tell":
        return file.tell()
    if call == "start":
        return file.seek(0)
    if call == "end":
        return file.seek(0, 2)
    if call == "truncate":
        return file.truncate()
    if call == "flush":
        return file.flush()
    return file.close()


def contents():
    with open(NAME, "rb") as file:
        return file.read()


def drive(mode, make, data, length):
    checksum = 0
    for calls in itertools.product(CALLS, repeat=length):
        with open(NAME, "rb+") as file:
            file.write("ab\r\nc\né\nxyz".encode())
            file.truncate()
        file = make()
        results = [outcome(lambda: apply(file, call, data)) for call in calls]
        file.close()
        line = f"{mode} {calls} {results} {contents()}"
        if len(sys.argv) > 1:
            print(line)
        for character in line:
            checksum = (checksum * 131 + ord(character)) % 1_000_000_007
    print(mode, checksum)


open(NAME, "w").close()
for text_mode, length in ("r", 3), ("r+", 3), ("a+", 3), ("w", 2), ("w+", 2), ("a", 2):
    drive(text_mode, lambda: open(NAME, text_mode, encoding="utf-8"), "Q\n", length)
drive("rb", lambda: open(NAME, "rb"), b"Q\n", 2)
drive("rb+", lambda: open(NAME, "rb+"), b"Q\n", 2)
drive("wb", lambda: open(NAME, "wb"), b"Q\n", 2)
drive("ab+", lambda: open(NAME, "ab+"), b"Q\n", 3)

print("-- a long read goes no further ahead than it must")
with open(NAME, "w+", encoding="utf-8") as long:
    long.write("line\n" * 20_000)
    long.seek(0)
    print(len(long.read(9000)), long.buffer.tell(), len(long.read(70_000)), long.truncate())
os.remove(NAME)
