"""Seeded encoding and decoding, with each error handler."""

import sys

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 60
state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def pick(choices):
    return choices[below(len(choices))]


ENCODINGS = [
    "utf-8",
    "UTF8",
    "ascii",
    "latin-1",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-be",
    "utf-8-sig",
]
HANDLERS = ["strict", "strict", "ignore", "replace", "backslashreplace", "surrogateescape", "surrogatepass"]
BYTES = b"a\0\0\x80\xbf\xc3\xa9\xe2\xed\xa0\xf0\x9f\xf4\xff\xfe\xd8\xdc"

for _ in range(ROUNDS):
    encoding, errors = pick(ENCODINGS), pick(HANDLERS)
    text = "".join([pick("aaé語😀\ud800\udc80") for _ in range(below(5))])
    data = bytes([pick(BYTES) for _ in range(below(9))])
    print(encoding, errors, ascii(text), data)
    try:
        encoded = text.encode(encoding, errors)
        print(encoded, ascii(encoded.decode(encoding, errors)))
    except (UnicodeError, LookupError) as error:
        print(ascii(error), error)
    try:
        print(ascii(str(data, encoding, errors)))
    except UnicodeDecodeError as error:
        print(error.encoding, error.object, error.start, error.end, error.reason, error)
    except LookupError as error:
        print(error)
print("é語".encode("ascii", "xmlcharrefreplace"))
