"""A small generator of test values, and a way to print long runs of results briefly."""

EDGES = [0, 1, 2, 7, 31, 32, 53, 61, 62, 63, 64, 65, 126, 127, 128, 200]
SPECIAL_FLOATS = [0.0, -0.0, 0.5, -1.0, 2.5, 3.0, 5e-324, 1e308, 2.0**53, 1e999, -1e999, 1e999 - 1e999]


class Source:
    def __init__(self, seed):
        self.state = seed

    def below(self, limit):
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self.state >> 20) % limit

    def integer(self):
        """Near a power of two, or anywhere below one."""
        edge = 1 << EDGES[self.below(len(EDGES))]
        value = edge + self.below(5) - 2 if self.below(3) else edge * self.below(2**40) >> 40
        return -value if self.below(3) == 0 else value

    def real(self):
        if self.below(5) == 0:
            return SPECIAL_FLOATS[self.below(len(SPECIAL_FLOATS))]
        scale = [1.0, 1.0, 10.0, 1000.0, 1e-5, 1e17, 1e200, 1e-310][self.below(8)]
        return (self.below(2**40) / 2**39 - 0.7) * scale


def outcome(action):
    try:
        return repr(action())
    except (ArithmeticError, ValueError, TypeError, IndexError) as error:
        return f"{type(error).__name__}: {error}"


def report(name, results):
    """The first results, and a checksum of all."""
    checksum = 0
    for result in results:
        for character in result:
            checksum = (checksum * 131 + ord(character)) % 1_000_000_007
    print(name, checksum, [result[:60] for result in results[:2]])


def sample(name, action, count=300):
    report(name, [outcome(action) for _ in range(count)])
