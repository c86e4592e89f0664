"""Frozen sets, nested sets, subclasses and errors."""


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Bag(set):
    pass


frozen = frozenset([3, 1, 2])
nested = {frozen, frozenset()}
print(
    frozen, frozenset(), set(), nested, {1, 2, 3} in nested, frozen == {1, 2, 3}, frozen | {9}, {9} | frozen
)
nested.remove(set())
print(nested, Bag(), Bag([1, 2]), Bag([1]) | {2}, frozen.union([7], (8,)), frozen.intersection([1, 2], [2]))
print(
    frozen.issubset(range(5)),
    frozen.issuperset([1, 1]),
    frozen.symmetric_difference([3, 4]),
    {1, 1.0, True, 2.5},
)
attempt(lambda: {1}.add([]))
attempt(lambda: {1} | [2])
attempt(lambda: {1} < [2])
attempt(lambda: {1}.union(5))
attempt(lambda: set().pop())
attempt(lambda: hash({1}))
attempt(lambda: frozen.add(1))
