"""array checks and rounds what it stores."""

from array import array


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


for code in "bBhHiIlLqQ":
    for value in (-1, 200, -(2**20), 2**40, 2**63, 2**70):
        attempt(lambda: array(code, [value]).tobytes())

numbers = array("i", range(5))
numbers.append(True)
numbers[1:3] = array("i", [9])
numbers.insert(0, -7)
numbers += numbers[::2] * 2
print(
    numbers,
    numbers.pop(),
    numbers.index(9),
    numbers.itemsize,
    numbers.tolist(),
    sum(numbers),
    numbers < numbers,
)
print(array("f", [0.1, 1e300]), array("d", [1]), array("h", b"\xff\xff\x01\x00"), array("q"))
print(bytes(array("h", [1, 2])), bytearray(array("H", [258])))
attempt(lambda: numbers.append(1.5))
attempt(lambda: numbers[99])
attempt(lambda: numbers + [1])
attempt(lambda: array("x"))
