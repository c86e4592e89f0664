"""Numbers other than int and float: fractions, complex transforms, and polynomials with big coefficients."""

from __future__ import annotations

import cmath
import sys
from fractions import Fraction
from itertools import zip_longest


def solve(rows: list[list[Fraction]]) -> list[Fraction]:
    for index, row in enumerate(rows):
        row[:] = [value / row[index] for value in row]
        for other in rows:
            if other is not row:
                factor = other[index]
                other[:] = [a - factor * b for a, b in zip(other, row)]
    return [row[-1] for row in rows]


def transform(values: list[complex]) -> list[complex]:
    size = len(values)
    if size == 1:
        return values
    even, odd = transform(values[0::2]), transform(values[1::2])
    turned = [cmath.exp(-2j * cmath.pi * k / size) * odd[k] for k in range(size // 2)]
    return [a + b for a, b in zip(even, turned)] + [a - b for a, b in zip(even, turned)]


class Polynomial:
    def __init__(self, *terms: int) -> None:
        self.terms = terms

    def __add__(self, other: Polynomial) -> Polynomial:
        return Polynomial(*(a + b for a, b in zip_longest(self.terms, other.terms, fillvalue=0)))

    def __mul__(self, other: Polynomial) -> Polynomial:
        terms = [0] * (len(self.terms) + len(other.terms) - 1)
        for i, a in enumerate(self.terms):
            for j, b in enumerate(other.terms):
                terms[i + j] += a * b
        return Polynomial(*terms)


def main() -> None:
    for turn in range(int(sys.argv[1]) if len(sys.argv) > 1 else 10):
        hilbert = [[Fraction(1, i + j + 1 + turn % 3) for j in range(24)] + [Fraction(i % 3)] for i in range(24)]
        spectrum = transform([complex(k * k % 17, turn) for k in range(1 << 13)])
        previous, current = Polynomial(1), Polynomial(0, 1)
        for _ in range(200):
            previous, current = current, Polynomial(0, 2) * current + Polynomial(-1) * previous
        peak = max(range(1, 4096), key=lambda k: round(abs(spectrum[k]), 6))
        if turn % 3 == 0:
            print(sum(solve(hilbert)), peak, max((current * current).terms) % 1_000_000_007)
        else:
            solve(hilbert)


if __name__ == "__main__":
    main()
