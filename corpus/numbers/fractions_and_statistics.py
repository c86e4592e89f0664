"""Exact fractions, and the statistics that are computed with them."""

import math
import statistics
from fractions import Fraction

from seeded import Source, outcome, sample

source = Source(5)
x, n = source.real, source.integer


def f():
    return Fraction(n(), n()) if source.below(3) == 0 else Fraction(source.below(19) - 9, source.below(8) + 1)


def ints():
    return [source.below(9) for _ in range(source.below(7))]


def floats():
    return [source.below(10**6) / 7 for _ in range(source.below(7))]


sample("ring", lambda: (f() + f(), f() - n(), n() * f(), f() * x(), -f(), abs(f())))
sample("divide", lambda: (f() / f(), 3 / f(), f() // f(), f() % f(), divmod(7, f())))
sample("power", lambda: f() ** (source.below(7) - 3))
sample("order", lambda: (f() < f(), f() >= x(), f() == f(), 1 == f(), f() != 0.5, hash(f())))
sample("round", lambda: (round(f()), round(f(), source.below(5) - 2), int(f()), math.ceil(f()), float(f())))
sample("convert", lambda: (str(f()), f"{f()}", Fraction(x()), f().limit_denominator(source.below(50))))
for text in ["3/4", " -1.5e-2 ", "1_0/2_0", "1.", ".", "1/0", "1e3", "x"]:
    print(outcome(lambda: Fraction(text)))

sample("mean", lambda: (statistics.mean(ints()), statistics.mean(floats()), statistics.fmean(ints())))
sample("middle", lambda: (statistics.median(ints()), statistics.median_low(floats()), statistics.mode(ints())))
sample("variance", lambda: (statistics.variance(ints()), statistics.pvariance(floats(), 2.5)))
sample("deviation", lambda: (statistics.stdev(floats()), statistics.pstdev(ints())))
sample("quantiles", lambda: (statistics.quantiles(ints(), n=5), statistics.quantiles(floats(), method="inclusive")))
