"""Seeded templates, mostly malformed, for str.format and %."""

import sys

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 60
state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def pick(choices):
    return choices[below(len(choices))]


PIECES = [
    "{}",
    "{0}",
    "{1}",
    "{2[1]}",
    "{k}",
    "{m[a]}",
    "{",
    "}",
    "{{",
    "}}",
    "{!r}",
    "{0!s:>4}",
    "{:{}}",
    "{k:{w}}",
]
PIECES += ["{0:{1:{2}}}", "!", ":", "[", "]", "é", "{9}", "{no}", "{0!x}", "{2[", "{2[0]x}", "{k!a}"]
DIRECTIVES = ["%s", "%d", "%(a)s", "%(a)5d", "%(no)s", "%%", "%", "%(", "%5%", "%*d", "%ld", "%x", "é", "%f"]


def attempt(action):
    try:
        print(ascii(action()))
    except (ValueError, TypeError, LookupError) as error:
        print(type(error).__name__, error)


for _ in range(ROUNDS):
    template = "".join([pick(PIECES) for _ in range(1 + below(3))])
    print(ascii(template))
    attempt(lambda: template.format("x", 3, [1.5, 2.5], k="ké", w=4, m={"a": None}))
    attempt(lambda: template.format_map({"k": "v", "w": "<3"}))
    template = "".join([pick(DIRECTIVES) for _ in range(below(3))])
    print(ascii(template))
    attempt(lambda: template % (3, 4.5))
    attempt(lambda: template % "one")
    attempt(lambda: template % {"a": 1})
    attempt(lambda: template % ())


class Point:
    def __init__(self):
        self.x, self.tags, self.z = 1, ["a"], 2j


for template in ["{0.x:>3} {p.tags[0]!r}", "{p.z.imag}", "{0.nonesuch}", "{0.}"]:
    try:
        print(template.format(Point(), p=Point()))
    except (AttributeError, ValueError) as error:
        print(error)
