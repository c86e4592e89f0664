"""Sorting is stable for every size, kind of key and direction, and survives its callbacks."""

state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


def check(items, key):
    for reverse in (False, True):
        digest = 0
        for item in sorted(items, key=key, reverse=reverse):
            digest = hash((digest, item, str(item)[0] == "-"))
        print(digest % 1000, end=" ")


for size in (0, 1, 2, 7, 63, 64, 200, 1500):
    numbers = [below(size + 1) - size // 2 for _ in range(size)]
    for shape in (numbers, sorted(numbers) + numbers[:3], sorted(numbers)[::-1]):
        check(shape, None)
        check([number << 60 for number in shape], None)
        check([number // 4 * (below(2) - 0.5) for number in shape], None)
        check(shape, lambda number: number // 5)
        check(shape, lambda number: (number % 3, str(number // 9)))
    print()

nan = float("nan")
for _ in range(12):
    print(sorted([nan * 1 if below(4) == 0 else below(5) / 1 for _ in range(below(9))]))

mixed = [3, 1, 2, "a", 0]
attempt(mixed.sort)
print(mixed)
words = ["pear", "fig", "apple"]
attempt(lambda: words.sort(key=lambda word: words.append("late") or len(word)))
print(words)
attempt(lambda: words.sort(key=lambda word: 1 // (len(word) - 4)))
print(words)
pairs = [(below(500), number) for number in range(300)] + [(pairs_first, None) for pairs_first in range(500)]
try:
    pairs.sort()
except TypeError:
    print(len(pairs), len(set(pairs)))
