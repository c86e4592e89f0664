import math
import numbers
import operator
from collections import Counter


def binary(op, reflected=False):
    def method(self, other):
        if isinstance(other, numbers.Real):
            other = Range(other)
        elif not isinstance(other, Range):
            return NotImplemented
        a, b = (other, self) if reflected else (self, other)
        if op is operator.truediv and 0 in b:
            raise ZeroDivisionError(f"{b} spans zero")
        units = Counter(a.units)
        if op in (operator.add, operator.sub):
            assert a.units == b.units, (a.units, b.units)
        else:
            (units.update if op is operator.mul else units.subtract)(b.units)
        return Range(*[op(x, y) for x in a for y in b], **{u: n for u, n in units.items() if n})
    method.__name__ = f"__{'r' * reflected}{op.__name__}__"
    return method


class Range:
    def __init__(self, *values, **units):
        self.low, self.high, self.units = min(values), max(values), units

    __add__, __sub__, __mul__, __truediv__ = map(binary, (operator.add, operator.sub, operator.mul, operator.truediv))
    __rmul__, __rtruediv__ = (binary(op, True) for op in (operator.mul, operator.truediv))

    def __iter__(self):
        yield from (self.low, self.high)

    def __contains__(self, x):
        return self.low <= x <= self.high

    def __float__(self):
        return sum(self) / 2

    def __floor__(self):
        return math.floor(self.low)

    def __str__(self):
        units = "·".join(u + (f"^{n}" if n != 1 else "") for u, n in sorted(self.units.items()))
        return f"[{self.low:.4g}, {self.high:.4g}] {units}".strip()


distance, time = Range(99.5, 100.5, m=1), Range(9, 10, s=1)
speed = distance / time
print(speed, 0.5 * Range(70, kg=1) * speed * speed, 1 / time, math.prod([time] * 3), sep="\n")
print(math.sqrt(speed), math.floor(speed), Range.__rmul__.__name__, (speed * 2).units)
for attempt in lambda: distance + time, lambda: 1 / (time - time), lambda: 1 + time, lambda: time * "2":
    try:
        attempt()
    except (AssertionError, ArithmeticError, TypeError) as error:
        print(f"{error!r}")
