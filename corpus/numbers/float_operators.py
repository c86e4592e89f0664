"""The operators and methods of float and complex."""

from seeded import Source, outcome, sample

source = Source(2)
x, n = source.real, source.integer


def z():
    return complex(x(), x())


sample("mixed", lambda: (x() + n(), n() - x(), x() * n()))
sample("/", lambda: x() / x())
sample("//", lambda: x() // x())
sample("%", lambda: x() % x())
sample("divmod", lambda: divmod(n(), x()))
sample("**", lambda: x() ** x())
sample("** int", lambda: x() ** (source.below(9) - 4))
sample("square", lambda: x() ** 2, 5000)
sample("root", lambda: x() ** 0.5, 5000)
sample("round", lambda: round(x()))
sample("round places", lambda: round(x(), source.below(40) - 18), 1000)
sample("round ties", lambda: (round(source.below(999) / 8, 2), round(source.below(99) / 2)))
sample("int", lambda: int(x()))
sample("hash", lambda: hash(abs(n() / 7)))
sample("ratio", lambda: x().as_integer_ratio())
sample("text", lambda: (float(repr(x())), x().hex(), float.fromhex(x().hex()), x().is_integer()))
sample("complex", lambda: (z() + z(), z() - x(), x() - z(), z() * z(), z() * x(), -z(), z() == x()), 1000)
sample("complex /", lambda: (z() / z(), z() / x(), x() / z()), 1000)
sample("complex **", lambda: z() ** (source.below(9) - 4), 1000)
sample("complex ** complex", lambda: z() ** z(), 1000)
sample("complex abs", lambda: (abs(z()), complex(repr(z())), hash(complex(n(), 0.5))))

for text in ["", "1_0.5e1_0", "1_e1", " -InF ", "nan", ".5", "5.", "1e", "٣.٥", "j", "(1-2e-3J)", "1+", "1 +2j"]:
    print(outcome(lambda: float(text)), outcome(lambda: complex(text)), outcome(lambda: float.fromhex(text)))
print(outcome(lambda: float([])), outcome(lambda: complex([])), outcome(lambda: complex(1, "2")), float(b"1.5"))
