"""Seeded calls of the methods of bytes and bytearray."""

import sys

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 12
state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def pick(choices):
    return choices[below(len(choices))]


def data(longest):
    alphabet = pick([b"ab", b"aB1 \t\n\r\x1c", b"a\0\xe9\xff'\"\\ \x85"])
    return bytes([pick(alphabet) for _ in range(below(longest + 1))])


def survey(s, t, i, j, k):
    print(s, t, len(s), s + t, t * k, s[i:j], s[i:j:k], list(s[:3]), s == t, s < t, t in s, 97 in s)
    print(s.find(t), s.rfind(t, i, j), s.count(t), s.count(97), s.startswith(t), s.endswith((t, b"a"), i))
    print(s.split(), s.rsplit(None, k), s.splitlines(), s.split(t or b" "), s.rpartition(t or b" "))
    print(
        s.strip(),
        s.lstrip(t),
        s.replace(t, b"x", k),
        t.join([s[:2], t]),
        s.removeprefix(t),
        t.center(i, b"*"),
    )
    print(s.lower(), s.upper(), s.title(), s.swapcase(), t.isalpha(), t.isspace(), t.istitle(), s.isascii())
    print(
        s.hex(), s.hex(":", k), bytes.fromhex(s.hex(" ")) == s, s.translate(bytes.maketrans(b"a", b"\xff"), t)
    )


for _ in range(ROUNDS):
    s, t = data(pick([3, 8, 20])), data(2)
    i, j, k = below(25) - 12, below(25) - 12, pick([-3, -1, 1, 2])
    survey(s, t, i, j, k)
    array = bytearray(s)
    survey(array, t, i, j, k)
    print(array == bytearray(t), array == array[:], s == array, array != s)
    array[i:j] = t
    array.append(below(256))
    array.insert(i, 7)
    array += t
    array.extend([1, 2])
    array[::k] = bytes(len(array[::k]))
    array[-1] = 9
    print(array, array.pop(), array.pop(0), array)
    del array[j::k]
    array *= k
    array.reverse()
    print(array, sum(array), b"%s|%5d|%r|%c" % (t, i, t, 65), {s: 1}[bytes(bytearray(s))])
