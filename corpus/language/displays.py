"""Displays, calls and templates evaluate in CPython's order, and give its results and errors."""


def say(value):
    print("say", value)
    return value


def numbers(label):
    print("start", label)
    yield 1
    yield 2


def show(*args, **kwargs):
    print(args, kwargs)


def attempt(function):
    try:
        print(function())
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)


print({say(1): say(2), **{say(3): say(4)}, say(1): say(5)})
print([say(0), *numbers("list"), say(3)], (*numbers("tuple"), say(4)), {*numbers("set"), say(5)})
show(*numbers("first"), say(6), key=say(7))
show(*numbers("alone"), key=say(8))
print({64, 32, 16, 8, 0, 128}, {100, 8, 200, 16, 24, 32, 40}, [n for n in {24, 16, 8, 0, 32}], {8, 0})
print(say(1) < say(2) < say(0) < say(9), 2 in {1, 2}, 2.0 in {1, 2}, "a" not in ["a", "b"])
print(say(0) or say("") or say(None), (say(1) and say(0)) or say(2), not (say(1) and say(2)))
attempt(lambda: [*5])
attempt(lambda: {**[1]})
attempt(lambda: [] in {1, 2, 3})


def too_few():
    first, *middle, last = [1]
    return first, middle, last


attempt(too_few)
width, word = 7, "né"
print(f"{word!r:>{width}}|{word!a}|{3.14159:{width}.2f}|{width=}|{word:\x2a^6}|{{}}")
print("{} {!r:>6} {{x}}".format(1, word), "{1}{0}{1}".format("a", "b"), "{p[1]} {z.imag:{w}}".format(p=(1, 2), z=2j, w=5))
print("%s=%d (%5.1f%%) %r %-3s|" % (word, 3.9, 12.34, word, 1))
attempt(lambda: "%d" % (word,))
attempt(lambda: "%s %s" % (word,))
print(2**100, -7 // 2, -7 % 2, 7 % -2, 1 << 70, 1 / 3, -0.0, ~5, "a" + "b")
