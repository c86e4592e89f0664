"""min, max, sum, any and all, with the rounding of each version."""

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


print(max(1, 2), min(2, 1.5), max(1, 1.0), min(0.0, -0.0), max(1, 5, 3), min("b", "a", "c"), max(*[4, 9, 2]))
print(
    max("ab", "c", key=len),
    min([], default=None),
    max([(1, "b"), (1, "a")]),
    min({3: 1, 4: 0}, key=lambda n: -n),
)
print(any([]), all([]), any(n > 3 for n in range(5)), all(["a", ""]))
print(sum([]), sum([True, True]), sum(range(10), 2**70), sum([[1], [2]], []), sum([0.1] * 10), sum([], 0.0))
print(
    sum([1e16, 1, -1e16]), sum([2**70, -(2**70)] + [0.1] * 10), sum([1e308, 1e308, -1e308]), sum([-0.0], -0.0)
)
print(sum([0.1] * 10 + [0.1j] * 10 + [0.1] * 10))
for _ in range(8):
    print(sum(below(1000) / 7 if below(4) else below(1000) for _ in range(30)))
attempt(lambda: max([]))
attempt(lambda: min())
attempt(lambda: max(1))
attempt(lambda: max(1, 2, default=0))
attempt(lambda: max(1, "a"))
attempt(lambda: sum(["a"]))
attempt(lambda: sum(["a"], ""))
