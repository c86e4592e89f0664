"""The operators and methods of int, around the sizes of machine words."""

from seeded import Source, outcome, sample

source = Source(1)
n = source.integer


def long():
    return (n() << 1000 + 64 * source.below(9)) + n() ** 7


sample("+ - *", lambda: (n() + n(), n() - n(), n() * n()))
sample("long + - *", lambda: (long() + long(), long() - long(), long() * n(), n() * long()))
sample("& | ^", lambda: (n() & n(), n() | n(), n() ^ n()))
sample("//", lambda: n() // n())
sample("long //", lambda: (n() << 300) * 7 // ((n() << 290) + n()))
sample("%", lambda: n() % n())
sample("divmod", lambda: divmod(n(), n()))
sample("/", lambda: n() / n())
sample("far /", lambda: (n() << source.below(1200)) / (n() << source.below(1200)))
sample("shifts", lambda: (n() << source.below(140) - 2, n() >> source.below(140) - 2))
sample("**", lambda: n() ** (source.below(9) - 3))
sample("pow", lambda: pow(n(), n(), n()))
sample("unary", lambda: (-n(), +n(), ~n(), abs(n()), n() ** 2, 2 ** source.below(70)))
sample("order", lambda: (n() < n(), n() <= n(), n() == n(), n() > source.real(), n() == float(n())))
sample("hash", lambda: (hash(n()), hash(float(n()))))
sample("bits", lambda: (n().bit_length(), n().bit_count()))
sample("round", lambda: round(n() * 5, 1 - source.below(25)))
sample("float", lambda: float(n() << source.below(2) * 900))
sample("text", lambda: (bin(n()), oct(n()), hex(n()), int(str(n())), int(hex(n()), 0)))
sample("to_bytes", lambda: n().to_bytes(source.below(12) + 1, "little", signed=source.below(2) == 1))
sample("from_bytes", lambda: int.from_bytes(abs(n()).to_bytes(26, "big").lstrip(b"\0"), signed=True))

for text in ["", "-", "1_0", " +7\t", "\x1c1", "٣٤", "1\u2003", "0b1", "9" * 4301, "-4611686018427387904", "é"]:
    print(outcome(lambda: int(text)), outcome(lambda: int(text, 0)), outcome(lambda: int(text.encode(), 16) % 97))
print(outcome(lambda: int([])), outcome(lambda: int(1, 10)), outcome(lambda: int("1", 1)), outcome(lambda: 10**4300))
print(outcome(lambda: abs("a")), outcome(lambda: divmod("a", 2)), outcome(lambda: pow(2, 3.0, 4)))
print(outcome(lambda: hex(1.0)), outcome(lambda: round("a")), outcome(lambda: 1 << 10**30), 0 << 10**30)
print(True & True, True | 2, -True, True**2, divmod(True, 2), round(True), True.real, (7).numerator, bool(3))
