"""Long lists of tuples, whose columns are ranked one at a time where their types allow."""

from collections import namedtuple

state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def digest(items):
    total = 0
    for character in repr(items):
        total = (total * 31 + ord(character)) % 1000003
    return total


def show(name, items):
    try:
        print(name, digest(sorted(items)), digest(sorted(items, reverse=True)))
    except TypeError as error:
        print(name, str(error)[:31])


Pair = namedtuple("Pair", "left right")
WORDS = ["", "a", "ab", "a\0", "é", "ÿ", "жи", "longer word", "longer word!", "abcdefg", "abcdefgh"]
for size in (0, 1, 63, 64, 300):
    rows = range(size)
    show("ints", [(below(5) - 2, below(3) << 70, below(9)) for _ in rows])
    show("words", [(WORDS[below(11)], WORDS[below(6)]) for _ in rows])
    show("zeros", [([0.0, -0.0, 1.5][below(3)], below(2)) for _ in rows])
    show("single", [(below(9),) for _ in rows])
    show("constant", [(1, "x", below(9)) for _ in rows])
    show("untied", [(row * 7919 % 1009, {}) for row in rows])
    show("tied", [(below(3), {"row": row}) for row in rows])
    show("nested", [(below(3), (below(3), "x"), below(2) == 0) for _ in rows])
    show("mixed first", [([1, 1.0, 0.5, True][below(4)], below(3)) for _ in rows])
    show("mixed second", [(below(3), [1, 1.0, 0.5, True][below(4)]) for _ in rows])
    show("mixed items", [[2, 1.5, -1, 0.25][below(4)] for _ in rows])
    show("some named", [Pair(below(3), row) if row % 3 else (below(3), -row) for row in rows])
    show("short words", [WORDS[below(6)] for _ in rows])
    numbers = [below(1000) for _ in rows]
    numbers.sort(key=lambda number: (-(number % 7), str(number % 5)), reverse=size % 2 == 0)
    print(numbers[:8], digest(numbers))
