"""Seeded sequences of calls that show what a file's buffer holds, while others change the file."""

import os
import random

NAME = "buffer_sequences.txt"
LINES = "".join(f"line {number}\n" for number in range(2500)).encode()
BINARY = [
    "all",
    "few",
    "many",
    "once",
    "into",
    "line",
    "write",
    "block",
    "tell",
    "start",
    "back",
    "end",
    "truncate",
    "flush",
    "change",
    "look",
]
TEXT = ["text_few", "text_many", "text_line", "text_write", "text_flush"]


def contents():
    with open(NAME, "rb") as file:
        return file.read()


def change():
    swapped = contents().swapcase()
    with open(NAME, "rb+") as file:
        return file.write(swapped + b"more\n")


def on_binary(file, call):
    if call == "all":
        return file.read()
    if call == "few" or call == "many":
        return file.read(3 if call == "few" else 9000)
    if call == "once":
        return file.read1()
    if call == "into":
        return file.readinto(bytearray(5000))
    if call == "line":
        return file.readline()
    if call == "write" or call == "block":
        return file.write(b"Q\n" if call == "write" else b"B" * 4096)
    if call == "tell":
        return file.tell()
    if call == "start":
        return file.seek(0)
    if call == "back":
        return file.seek(-2, 1)
    if call == "end":
        return file.seek(0, 2)
    if call == "truncate":
        return file.truncate()
    if call == "flush":
        return file.flush()
    return change() if call == "change" else contents()


def on_text(file, call):
    if call == "text_few" or call == "text_many":
        return file.read(2 if call == "text_few" else 9000)
    if call == "text_line":
        return file.readline()
    if call == "text_write":
        return file.write("T\n")
    return file.flush() if call == "text_flush" else on_binary(file.buffer, call)


def outline(value):
    if isinstance(value, (str, bytes)):
        text = repr(value)
        return f"{len(value)} {text[:9]} {text[-9:]} {text.find('Q')} {text.find('B')} {text.find('T')}"
    return repr(value)


def outcome(action):
    try:
        return outline(action())
    except OSError as error:
        return f"{type(error).__name__}({error})"


def drive(name, make, apply, choices):
    for _ in range(150):
        with open(NAME, "wb") as fresh:
            fresh.write(LINES)
        calls = [random.choice(choices) for _ in range(6)]
        with make() as file:
            results = [outcome(lambda: apply(file, call)) for call in calls]
        print(name, calls, results, outline(contents()))


random.seed(1)
for mode in "r", "r+", "a+", "w":
    drive(mode, lambda: open(NAME, mode, encoding="utf-8"), on_text, BINARY + TEXT * 2)
drive("rb", lambda: open(NAME, "rb"), on_binary, BINARY)
drive("rb+", lambda: open(NAME, "rb+"), on_binary, BINARY)
drive("ab+", lambda: open(NAME, "ab+"), on_binary, BINARY)
drive("small", lambda: open(NAME, "rb+", 13), on_binary, BINARY)

print("-- a text file closes a buffer that outlives it")
orphan = open(NAME, encoding="utf-8").buffer
print(orphan.closed)
os.remove(NAME)
