"""Lists with wrong arguments, huge indices, cycles, subclasses and finalisers."""


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Three:
    def __index__(self):
        return 3


class Stack(list):
    def __init__(self, name):
        self.name = name

    def append(self, item):
        print("pushing", item)
        super().append(item)


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("freed", self.name)


digits = list(range(6))
attempt(lambda: (digits[Three()], digits[True], digits[: Three()], digits * True, digits[slice(2)]))
attempt(lambda: digits["a"])
attempt(lambda: digits[1.0:])
attempt(lambda: digits[2**62])
attempt(lambda: digits[-(2**70)])
attempt(lambda: (digits[-(2**70) : 2**70], digits[:: 2**70], digits[:: -(2**70)]))
attempt(lambda: digits.pop(2**70))
attempt(lambda: digits + (1,))
attempt(lambda: digits * 1.5)
attempt(lambda: [0] * 2**70)
attempt(lambda: [0] * 2**60)
attempt(lambda: [0, 1] * 2**62)
attempt(lambda: digits < ["a"])
attempt(lambda: digits < (1,))
attempt(lambda: digits.index(1, None))
attempt(lambda: digits.extend(5))
attempt(lambda: digits.__setitem__(slice(0, 1), 5))
attempt(lambda: hash(digits))
attempt(lambda: (slice(1, None, -2).indices(10), slice(3), slice(1, 2) == slice(1, 2)))

cycle = [1]
cycle.append(cycle)
print(cycle, cycle == cycle)
cycle.clear()

stack = Stack("work")
stack.append(1)
stack.extend(stack)
stack *= 2
print(stack, stack.name, type(stack + stack).__name__, type(stack[:1]).__name__, bool(stack))

noisy = [Noisy(name) for name in "abcdefghij"]
del noisy[:2]
del noisy[:3:2]
noisy[:2] = [Noisy("k")]
noisy[0] = Noisy("l")
noisy.clear()
print("done")
