import cmath
from itertools import zip_longest
from math import pi

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def fft(a, sign=1):
    if len(a) == 1:
        return a
    even, odd = fft(a[::2], sign), fft(a[1::2], sign)
    turned = [cmath.exp(sign * 2j * pi * k / len(a)) * x for k, x in enumerate(odd)]
    return [e + s * t for s in (1, -1) for e, t in zip(even, turned)]


class Poly(tuple):
    def __new__(cls, *terms):
        while terms and not terms[-1]:
            terms = terms[:-1]
        return tuple.__new__(cls, terms)

    def __add__(self, other):
        other = other if isinstance(other, Poly) else (other,)
        return Poly(*map(sum, zip_longest(self, other, fillvalue=0)))

    def __mul__(self, other):
        if not isinstance(other, Poly):
            return Poly(*(c * other for c in self))
        n = 1 << (len(self) + len(other)).bit_length()
        a, b = (fft(list(p) + [0] * (n - len(p))) for p in (self, other))
        return Poly(*(round(z.real / n) for z in fft([x * y for x, y in zip(a, b)], -1)))

    def __call__(self, x):
        result = 0
        for c in reversed(self):
            result = result * x + c
        return result

    def __str__(self):
        terms = [f"{c:+}" + "x" * (i > 0) + str(i).translate(SUPERSCRIPTS) * (i > 1) for i, c in enumerate(self) if c]
        return " ".join(terms[::-1]).lstrip("+") or "0"

    __radd__, __rmul__ = __add__, __mul__


x = Poly(0, 1)
p = (x + 1) * (x + -2) * (x * x + 3)
print(p, p(2), p(0.5), p(1j), p(x + 1), Poly(0), repr(p), sep="\n")
roots = [(0.4 + 0.9j) ** k for k in range(4)]
for _ in range(40):
    for i, r in enumerate(roots):
        step = p(r)
        for s in roots[:i] + roots[i + 1:]:
            step /= r - s
        roots[i] -= step
print(sorted(f"{r:z.3f}" for r in roots))
