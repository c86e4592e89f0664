"""`itertools` and the builtin iterators on seeded inputs."""
import operator
from itertools import (
    accumulate, chain, combinations, combinations_with_replacement, compress, count, cycle, dropwhile,
    filterfalse, groupby, islice, pairwise, permutations, product, repeat, starmap, takewhile, tee, zip_longest,
)

state = 7


def below(limit):
    global state
    state = (state * 1103515245 + 12345) % 2**31
    return (state >> 8) % limit


def numbers():
    return [below(7) - 2 for _ in range(below(5))]


def attempt(action):
    try:
        print(list(action()))
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)


for _ in range(12):
    a, b, r = numbers(), numbers(), below(4)
    rows = [numbers() for _ in range(below(4))]
    print(a, b, r, rows)
    print(list(accumulate(a)), list(accumulate(a, operator.mul, initial=2)), list(pairwise(a)))
    print(list(chain(a, b)), list(chain.from_iterable(rows)), list(compress(a, b)), list(islice(cycle(a), 7)))
    print(list(dropwhile(lambda n: n > 0, a)), list(takewhile(bool, a)), list(filterfalse(None, a)))
    print([(key, list(group)) for key, group in groupby(a + b, lambda n: n > 0)], [k for k, _ in groupby(a)])
    print(list(combinations(a, 2)), list(combinations(a, r)), list(combinations_with_replacement(a[:3], r)))
    print(list(permutations(a[:3])), list(permutations(a, 2)), list(permutations(b[:3], r)))
    print(list(product(a, "é€")), list(product(a[:2], repeat=2)), list(product(*rows))[:9])
    print(list(zip_longest(a, "xy", fillvalue=0.5)), list(zip_longest(*rows)), list(zip(*rows)))
    print(list(starmap(max, zip(a, b))), list(map(min, a, b)), list(enumerate(reversed(tuple(a)), 2**62 - 1)))
    source = iter(range(12))
    print(list(islice(source, r, below(9), below(3) + 1)), next(source, None))
    left, right = tee(a)
    print(next(left, None), list(right), list(left), list(repeat("x", r - 1)), list(islice(count(r, 0.5), 2)))
    attempt(lambda: zip(a, b, strict=True))
    attempt(lambda: zip(*rows, strict=True))

print(count(2**70), count(1, -2), repeat(1), repeat("a", 2), list(product(repeat=3)), list(zip()))
print(list(map(next, [iter([1]), iter([]), iter([3])])), list(iter([0, 1, 2].pop, 1)))
print(type(chain()), type(map(abs, [])).__name__, type(reversed("a")).__name__)
attempt(lambda: islice([], -1))
attempt(lambda: islice([], -1, 1))
attempt(lambda: islice([], 1, 1, 0))
attempt(lambda: islice([], "a"))
attempt(lambda: count("a"))
attempt(lambda: combinations([], -1))
attempt(lambda: product([], repeat=-1))
attempt(lambda: chain([1], 2))
attempt(lambda: reversed({1}))
attempt(lambda: enumerate([], 1.5))
attempt(lambda: next([]))
