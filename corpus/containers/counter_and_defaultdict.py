"""Counter and defaultdict."""

from collections import Counter, defaultdict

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


for _ in range(6):
    left = Counter("abcdé"[below(5)] for _ in range(below(12)))
    right = Counter({"abcdé"[below(5)]: below(7) - 2 for _ in range(below(5))})
    print(left, left.most_common(2), left.total(), left["z"], list(right.elements()))
    print(left + right, left - right, left | right, left & right, +right, -right)
    print(left == right, left <= right, left > right)
    left.update(right, z=1)
    left.subtract("ab")
    left += right
    left &= left.copy()
    left |= right
    left -= right
    del left["absent"]
    print(left)

groups = defaultdict(list)
for number in range(9):
    groups[number % 3].append(number)
grid = defaultdict(lambda: defaultdict(int))
grid["a"]["b"] += 2
print(groups, groups.get(7), 7 in groups, dict(grid), groups.copy() | {5: []}, defaultdict(None, a=1))
attempt(lambda: defaultdict()["missing"])
attempt(lambda: defaultdict(1))
