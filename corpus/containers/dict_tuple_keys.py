"""Equal tuples find each other in dicts, whatever their types and whichever dict they come from."""

from collections import namedtuple

Point = namedtuple("Point", "x y")


class Posing:
    def __hash__(self):
        return hash((1, 2))

    def __eq__(self, other):
        return other == (1, 2)


def grid():
    return {(x, y): x * y for x in range(-3, 9) for y in range(-3, 9)}


plain = {(x, y): x * y for x in range(-3, 9) for y in range(-3, 9)}
probed = grid()
print(plain[1.0, True], (1, 2, 3) in plain, probed[Posing()], probed[Point(2, 3)], probed[tuple([4, 5])])
print(
    plain == probed, probed == plain, dict(probed) == dict(plain), len(plain | probed), list(set(plain))[:5]
)
print(
    {(1, 2), (20, 1)}.difference(plain), {(1, 2)}.symmetric_difference(plain.copy()) == set(plain) - {(1, 2)}
)

uneven = {(1, 2): "pair", (1, 2, 3): "triple", ((0, 1), "up"): "nested", (7,): "single", 5: "int"}
print(
    uneven[1, 2], uneven[(0.0, 1), "up"], {(1, 2), (7,), (8, 8)}.difference(uneven), (1, 2, 3) in set(uneven)
)

points = {Point(x, x % 3): x for x in range(9)}
points[4, 1] += 10
nested = {(point, "up"): 1 for point in points}
print(
    points, points[Point(4.0, True)], nested[(5, 2), "up"], set(points), {(0, 0), (0, 1)}.difference(points)
)
