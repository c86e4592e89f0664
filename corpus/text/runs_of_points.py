"""Runs of each length of UTF-8, whole and damaged, case changes of wide text, and ints of two words as text."""

import random

generator = random.Random(5)
EDGES = "\0a\x7f\x80\xb5\xdf\xff\u0130\u03a3\u0416\u07ff\u0800\ud7ff\ue000\uffff\U00010400"
digest = 0


def note(text):
    global digest
    for character in text:
        digest = (digest * 131 + ord(character)) % 1_000_000_007


for turn in range(3000):
    alphabet = generator.sample(EDGES, 3)
    text = "".join(generator.choice(alphabet) * generator.randrange(10) for _ in range(turn % 7 + turn // 2990 * 300))
    data = bytearray(text.encode())
    assert data.decode() == text
    note(data.hex() + text.lower() + text.upper() + str(text.lower().isascii()))
    if data:
        data[generator.randrange(len(data))] = generator.choice(b"\x00\x80\xc0\xc1\xc2\xdf\xe0\xed")
    note(data.decode(errors="replace") + (text + "\ud800" + text).encode(errors="replace").hex())
print(digest)

for length in range(17, 42):
    for text in ("9" * length, "-" + "1" * length, "0" * length + "7", "1" * length + "-" + "2" * 17, "1_" + "3" * length):
        try:
            note(str(int(text)))
        except ValueError:
            note("!")
print(digest, 2**127 - 1, -(2**127), 2**127)

for length in range(12):
    items = [f"item number {index}" for index in range(length)]
    items.reverse()
    note("".join(items))
print(digest)
