"""Seeded reads and writes of files on disk and in memory, and their errors."""

import sys

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 30
state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def pick(choices):
    return choices[below(len(choices))]


import io
import os

NAME = "scratch.txt"


def attempt(action):
    try:
        print(repr(action()))
    except (OSError, ValueError, TypeError, LookupError) as error:
        print(type(error).__name__, str(error).replace(NAME, "NAME"))


def survey(file):
    print(
        ascii(
            [
                file.readline(),
                file.read(below(4)),
                file.readline(below(4)),
                file.readlines(below(5)),
                list(file),
            ]
        )
    )
    file.seek(0)
    print(ascii(file.read()))


for _ in range(ROUNDS):
    text = "".join([pick(["a", "bc", "é", "語", "\n", "\n", "\r", "\r\n"]) for _ in range(below(20))])
    newline, encoding = pick([None, "", "\n", "\r", "\r\n"]), pick(["utf-8", "utf-16", "utf-8-sig"])
    with open(NAME, "w", encoding=encoding, newline=newline) as file:
        print(file.write(text), file.tell())
    with open(NAME, "a", encoding=encoding) as file:
        print("end", 1, sep="-", file=file)
    with open(NAME, encoding=encoding, newline=newline) as file:
        survey(file)
    with open(NAME, "rb+") as binary:
        binary.read(1)
        binary.write(b"!")
        survey(binary)
        print(binary.seek(-2, 2), binary.truncate(), binary.tell(), binary.mode)
    for memory, piece in (io.StringIO(text, newline), "é\n"), (io.BytesIO(text.encode()), b"\xff\n"):
        survey(memory)
        print(
            memory.seek(below(25)),
            memory.write(piece),
            memory.tell(),
            memory.truncate(below(30)),
            ascii(memory.getvalue()),
        )

open(NAME, "w").write("x" * 8191 + "\r\n" + "é" * 9000 + "\n")
print([len(line) for line in open(NAME)], os.path.getsize(NAME), os.path.isfile(NAME))
attempt(lambda: open(NAME, encoding="ascii").read())
attempt(lambda: open(NAME, "x"))
attempt(lambda: open(NAME).write("a"))
attempt(lambda: open(NAME, "a").read())
attempt(lambda: open(NAME, "ab").write("a"))
attempt(lambda: open(NAME, "rw"))
attempt(lambda: open(NAME, encoding="NONESUCH".lower()))
attempt(lambda: open(NAME + "/below"))
attempt(lambda: open("/"))
attempt(lambda: file.read())
attempt(lambda: binary.read())
os.remove(NAME)
attempt(lambda: open(NAME))
attempt(lambda: os.rename(NAME, NAME + "2"))
attempt(
    lambda: (
        OSError(2, "gone"),
        OSError("plain").errno,
        str(OSError(1, "no", "name")),
        OSError(1, "no", "name").args,
    )
)
