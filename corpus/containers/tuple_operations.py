"""Tuples of fixed and variable length: comparison, hashing, slicing and errors."""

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


class Pair(tuple):
    def __new__(cls, first, second):
        return super().__new__(cls, (first, second))


def some():
    return tuple(below(3) - 1 for _ in range(below(4)))


for _ in range(25):
    left, right = some(), some()
    print(left, hash(left), left + right, left * (below(4) - 1), left[::-1], left[below(3) :])
    print(left == right, left < right, left >= right, left == (0, 1), (0, 1) < left, 0 in left, left.count(1))
    first, second = (below(2), "ab"[below(2)], below(2) / 2), (below(2), "ab"[below(2)], below(2))
    print(first == second, first != second, first < second, first <= second, first > second, first >= second)

mixed = (1, "two", 3.0, None, (), (5,))
print(mixed, mixed[below(6)], mixed.index(3), "two" in mixed, 4 in mixed, list(mixed), mixed + (7,))
print(hash((1.5, -1, 2**80, True, frozenset([1, 2]))), hash(()), (1, 2) < (1, 2, 0), () < (0,))
pair = Pair(1, 2)
print(pair, pair == (1, 2), (1, 3) > pair, hash(pair), {(1, 2): "found"}[pair], tuple(pair), (0,) + pair)
attempt(lambda: mixed[below(1) + 6])
attempt(lambda: mixed["a"])
attempt(lambda: mixed.index(9))
attempt(lambda: (1, 2) + [3])
attempt(lambda: (1, "a") < (1, 2))
attempt(lambda: hash((1, [])))
attempt(lambda: tuple(5))
