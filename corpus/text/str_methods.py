"""Seeded calls of every str method, on short, long, Latin-1 and wide text."""

import sys

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 25
state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def pick(choices):
    return choices[below(len(choices))]


ALPHABETS = [
    "ab",
    "ab \t\n\r,",
    "aB1_ -+",
    "aé ßÿ\xa0\x85\0",
    "aΣσ ǅİ語\u2028'\"\\",
    "a😀𐐀 \ud800",
    "0٣²½\x1c",
]


def text(alphabet, longest):
    return "".join([pick(alphabet) for _ in range(below(longest + 1))])


for _ in range(ROUNDS):
    alphabet = pick(ALPHABETS)
    s, t = text(alphabet, pick([1, 7, 9, 20, 120])), text(pick([alphabet, alphabet, pick(ALPHABETS)]), 2)
    i, j, k = below(25) - 12, below(25) - 12, pick([-3, -1, 1, 2])
    print(ascii(s), repr(t), len(s), i, j, k)
    print(ascii((s + t, t + s, t * i, s[i:j], s[i:], s[:j], s[i:j:k], s[::-1], s[i : i + 1] == s[i:][:1])))
    print(s == t, s != t, s < t, s <= t, s > t, s >= s[:j], t in s, t[:1] in s, s[:3] + s[3:] == s)
    print(hash(s[:2] + s[2:]) == hash(s), [ord(c) for c in t], "".join(reversed(s)) == s[::-1])
    print(s.find(t), s.rfind(t), s.count(t), s.find(t, i), s.rfind(t, i, j), s.count(t, i, j))
    print(s.startswith(t), s.endswith(t), s.startswith(t, i), s.endswith((t, "a"), i, j))
    print(ascii((s.split(), s.split(None, k), s.rsplit(None, k), s.splitlines(), s.splitlines(True))))
    if t:
        print(ascii((s.split(t), s.split(t, k), s.rsplit(t, k), s.partition(t), s.rpartition(t))))
    print(ascii((s.strip(), s.lstrip(t), s.rstrip(t), s.strip(t), s.removeprefix(t), s.removesuffix(t))))
    print(ascii((s.replace(t, "x"), s.replace(t, "", k), s.replace("a", t), t.join(s[:4]), s.expandtabs(k))))
    print(ascii((s.lower(), s.upper(), s.title(), s.capitalize(), s.swapcase(), s.casefold())))
    print(ascii((t.center(i), t.center(j, "語"), t.ljust(i, "é"), t.rjust(j), s[:4].zfill(i))))
    for u in (s, t):
        tests = [
            u.isalpha(),
            u.isalnum(),
            u.isdigit(),
            u.isdecimal(),
            u.isnumeric(),
            u.isspace(),
            u.isascii(),
        ]
        tests += [u.islower(), u.isupper(), u.istitle(), u.isprintable(), u.isidentifier()]
        print("".join(["01"[test] for test in tests]))
    print(ascii((s.translate(str.maketrans("ab", "é語", " ")), s.translate({97: "<>", 32: None}))))
    built = ""
    for c in s:
        built += c
        built += t
    print(built == t.join(s) + (t if s else ""), built.isascii())

for filler in "a", "語":
    haystack, needle = filler * 3000 + "b" + filler * 40, filler * 20 + "b" + filler * 20
    print(haystack.find(needle), (haystack * 3).count(needle), len((haystack * 3).replace(needle, "", 2)))
print(",".join(["a", "a"]), ",".join([]), ",".join(["", ""]), "語".join(["", ""]), "".join(["", "語"]))
