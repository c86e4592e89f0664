"""Seeded sequences of reads, writes and moves in text files of each encoding and kind of line ending.

It prints a checksum for each file. With an argument it prints every outcome.
"""

import os
import random
import sys

NAME = "positions.txt"
CALLS = "all one two line line short chunk write tell tell back start end here".split()
marks = [0]


def apply(file, call):
    if call == "all":
        return file.read()
    if call == "one" or call == "two" or call == "chunk":
        return file.read(1 if call == "one" else 2 if call == "two" else 8191)
    if call == "line" or call == "short":
        return file.readline(-1 if call == "line" else 3)
    if call == "write":
        return file.write("Qé\n"), file.flush()
    if call == "tell":
        marks[0] = file.tell()
        return marks[0]
    if call == "back" or call == "start":
        return file.seek(marks[0] if call == "back" else 0)
    return file.seek(0, 2 if call == "end" else 1)


def outcome(action):
    try:
        return ascii(action())[-60:]
    except (OSError, UnicodeError) as error:
        return f"{type(error).__name__}({error})"


def drive(name, data, make):
    checksum = 0
    for _ in range(60):
        with open(NAME, "wb") as fresh:
            fresh.write(data)
        calls, marks[0] = [random.choice(CALLS) for _ in range(5)], 0
        with make() as file:
            results = [outcome(lambda: apply(file, call)) for call in calls]
        with open(NAME, "rb") as written:
            line = f"{name} {calls} {results} {written.read()[-40:]}"
        if len(sys.argv) > 1:
            print(line)
        for character in line:
            checksum = (checksum * 131 + ord(character)) % 1_000_000_007
    print(name, checksum)


random.seed(1)
for text in "ab\r\né語\r\rx\nz\r", "x" * 8189 + "é\r\n語\r":
    for newline in None, "", "\n", "\r\n":
        name = f"{len(text)} {newline!r}"
        drive(f"{name} utf-8", text.encode(), lambda: open(NAME, "r+", encoding="utf-8", newline=newline))
        drive(f"{name} sig", text.encode("utf-8-sig"), lambda: open(NAME, "r+", encoding="utf-8-sig", newline=newline))
        drive(f"{name} utf-16", text.encode("utf-16"), lambda: open(NAME, "r+", encoding="utf-16", newline=newline))

DAMAGED = b"a\xff\nc\xe8\xaa\nxy\xff\n"
drive("strict", DAMAGED, lambda: open(NAME, "r+", encoding="utf-8"))
drive("replace", DAMAGED, lambda: open(NAME, "r+", encoding="utf-8", errors="replace"))
drive("ignore", DAMAGED, lambda: open(NAME, "r+", encoding="utf-8", errors="ignore"))
drive("backslash", DAMAGED, lambda: open(NAME, "r+", encoding="ascii", errors="backslashreplace"))
drive("big-endian", "\ufeffab\ncd\n".encode("utf-16-be"), lambda: open(NAME, "r+", encoding="utf-16"))
drive("no mark", "ab\ncd\n".encode("utf-32-le"), lambda: open(NAME, "a+", encoding="utf-32"))
drive("half a mark", b"\xef\xbb", lambda: open(NAME, "r+", encoding="utf-8-sig"))
SPLIT = b"x" * 8190 + b"\xed\xa0\x80\n"
drive("split surrogate", SPLIT, lambda: open(NAME, "r+", encoding="utf-8", errors="surrogatepass"))

with open(NAME, encoding="latin-1") as last:
    print(last.seek(2.0), last.tell())
    try:
        last.seek(1 << 200)
    except OverflowError as error:
        print(error)
os.remove(NAME)
