"""Seeded uses of textwrap, string.Template and os.path."""

import sys

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 60
state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def pick(choices):
    return choices[below(len(choices))]


import os.path
import string
import textwrap

WORDS = [
    "a",
    "an",
    "well-known",
    "x-y-z",
    "--",
    "-",
    "end.",
    'so!"',
    "extraordinarily",
    "1-2",
    "é",
    " ",
    " ",
    " ",
    " ",
    "\t",
    "\n",
]

for _ in range(ROUNDS):
    text = "".join([pick(WORDS) for _ in range(below(16))])
    width = 7 + below(20)
    print(textwrap.wrap(text, width), repr(textwrap.shorten(text, width)), repr(string.capwords(text)))
    wrapper = textwrap.TextWrapper(
        width,
        initial_indent=pick(["", "* "]),
        subsequent_indent=pick(["", " "]),
        fix_sentence_endings=below(2) == 0,
        break_long_words=below(2) == 0,
        drop_whitespace=below(4) > 0,
        break_on_hyphens=below(4) > 0,
        max_lines=pick([None, None, 2, 3]),
    )
    print(repr(wrapper.fill(text)))
    block = "".join([pick(["  ", " ", "\t", "\n", "\n", "x"]) for _ in range(below(12))])
    print(repr(textwrap.dedent(block)), repr(textwrap.indent(block, "> ")))
    template = string.Template(
        "".join([pick(["$", "$a", "${a}", "${", "$b1", " ", "\n", "}"]) for _ in range(4)])
    )
    print(repr(template.safe_substitute({"a": 1})), template.is_valid(), template.get_identifiers())
    try:
        print(repr(template.substitute(a="A")))
    except (KeyError, ValueError) as error:
        print(type(error).__name__, error)
    path = "".join([pick(["/", "/", ".", "..", "a", "b.c"]) for _ in range(below(7))])
    print(os.path.split(path), os.path.splitext(path), os.path.normpath(path), os.path.join("x", path, "y"))
