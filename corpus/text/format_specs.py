"""Seeded format specs and % directives, valid and not, on ints, floats, strs and complex numbers."""

import sys

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 100
state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def pick(choices):
    return choices[below(len(choices))]


INTS = [0, 1, -7, 65, 1234, -1234567, 2**62, -(10**25), 10**400]
FLOATS = [0.0, -0.0, 0.5, 2.5, -0.004, 1e-5, 0.0001, 123456.789, 1e15, 1e16, -1e22, 5e-324, 1e300, 99.9999]
FLOATS += [float("inf"), float("-inf"), float("nan")]
TEXTS = ["", "a", "héllo", "語 wide text"]


def maybe(choices):
    return pick(choices) if below(3) == 0 else ""


def show(value, spec):
    try:
        print(ascii(format(value, spec)))
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, error)


def percent(template, values):
    try:
        print(ascii(template % values))
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, error)


for _ in range(ROUNDS):
    spec = (
        maybe(["<", ">", "^", "=", "*<", "語^", "0=", "0>"])
        + maybe("+- ")
        + maybe(["z", "#", "#", "0", "0", "#0"])
    )
    spec += maybe(["1", "8", "9", "15", "30"]) + maybe([",", ",", "_", "_", ",_"])
    precision = maybe([".0", ".1", ".2", ".6", ".17", ".25", "."])
    number = pick(FLOATS) if below(2) else (below(2000001) - 1000000) / pick([1, 8, 1000, 7e9])
    print(ascii(spec + precision))
    show(pick(INTS[:-1]), spec + pick(["", "d", "d", "x", "X", "o", "b", "n", "c", "s", ".2f", "e", "%"]))
    show(number, spec + precision + pick(["", "", "f", "F", "e", "E", "g", "G", "n", "%", "d"]))
    show(pick(TEXTS), spec[:3] + precision + maybe("sd"))
    show(complex(pick(FLOATS), number), spec + precision + pick(["", "", "f", "e", "g", "%"]))
    directive = "<%" + maybe("-+ #0") + maybe("-+ #0") + maybe(["1", "8", "20"]) + precision
    percent(directive + pick("diuxXofgsry") + ">", pick(INTS[:-1]))
    percent(directive + pick("eEfFgGsa") + "%%", number)
    percent(directive + pick("sra") + " %*.*f %c", (pick(TEXTS), below(21) - 10, below(4), number, 233))
show(INTS[-1], "f")
show(True, "5")
show(True, "")
show(False, "s")
show(1, "1.2.3")
