"""Loops whose ints cross the 62, 63, 64 and 128-bit edges at any iteration, and come back."""

from seeded import Source, sample

MASK = 2**64 - 1
PRIME = 2**61 - 1
source = Source(6)
n = source.integer


def numbers():
    return [n() if source.below(4) == 0 else source.below(200) - 100 for _ in range(8)]


def running_sum(values, total):
    for value in values:
        total += value
        total -= value // 3
    return total


def product_with_effects(values, product):
    seen = []
    for value in values:
        seen.append(product)
        product = product * value + 1
        seen.append(product - value)
        if product > 1 << 70:
            product %= 1009
    return seen


def prefix_in_place(values):
    for at in range(1, len(values)):
        values[at] += values[at - 1]
        values[at - 1] = values[at] * 2 - values[at - 1]
    return values


def table(rows, columns):
    cells = [[0] * len(columns) for _ in rows]
    for i in range(1, len(rows)):
        for j in range(1, len(columns)):
            cells[i][j] = max(cells[i - 1][j] + rows[i], cells[i][j - 1] - columns[j], cells[i - 1][j - 1])
    return cells[-1]


def power_mod(base, exponent, modulus):
    result = 1
    while exponent > 0:
        if exponent & 1:
            result = result * base % modulus
        base = base * base % modulus
        exponent >>= 1
    return result


def polynomial(values, point):
    narrow = wide = 0
    for value in values:
        narrow = (narrow * point + value) % 1_000_000_007
        wide = (wide * (point % PRIME) - value) % PRIME
    return narrow, wide


def hash_mix(values, state):
    for value in values:
        state = ((state ^ value) * 0x9E3779B97F4A7C15 + 1) & MASK
        state ^= state >> 29
        state = (state << 13 | state >> 51) % (1 << 64)
    return state, state // 10, state % 1000, state < 1 << 63, state * state >> 64, state - (1 << 63)


def divisions(values, divisor):
    total = 0
    for value in values:
        total += value // divisor + value % divisor + value // -8 + value % 16 + (value >> 3)
    return total


def shifts(values):
    bits = 0
    for value in values:
        bits ^= 1 << value % 70
        bits += (value << value % 67) >> value % 131
    return bits


def bounded(a, b):
    """Ranges alone decide these."""
    a, b = a % 2**64 - 2**63, b % 2**63
    for _ in range(2):
        a = (a * b + a >> 17) % 2**64 - 2**63
    return a + b, a - b, a * b, -a, a * b < a + b, a * b == b, a * b % (b + 1), a // (b + 1), a ^ b, (a << 60) >> 70


def count_from(start, stop, step):
    last = visits = 0
    for last in range(start, stop, step):
        visits += 1
        if visits > 5:
            break
    return last, visits


def count_across_the_edge():
    value = 2**62 - 3
    while value < 2**62 + 3:
        value += 1
    low = -(2**63) + 2
    for _ in range(5):
        low -= 1
    return value, low


def euclid(a, b):
    return abs(a) if b == 0 else euclid(b, a % b)


def ways(steps, weight):
    return weight if steps < 2 else ways(steps - 1, weight) + ways(steps - 2, weight + 1)


def index_with(values, at):
    total = 0
    for offset in range(3):
        total += values[at * 2 + offset]
    return total


class Account:
    def __init__(self, balance):
        self.balance, self.moves, self.digest = balance, 0, 0

    def apply(self, values):
        for value in values:
            self.balance += value
            self.moves += 1
            self.digest = (self.digest * 0x100000001B3 ^ self.balance) & MASK
        return self.balance, self.moves, self.digest


sample("sum", lambda: running_sum(numbers(), n()))
sample("product", lambda: product_with_effects(numbers(), n()))
sample("prefix", lambda: prefix_in_place(numbers()))
sample("table", lambda: table(numbers(), numbers()))
sample("power", lambda: power_mod(n(), n(), n()))
sample("polynomial", lambda: polynomial(numbers(), n()))
sample("hash", lambda: hash_mix(numbers(), n()))
sample("divisions", lambda: divisions(numbers(), n()))
sample("shifts", lambda: shifts(numbers()))
sample("bounded", lambda: bounded(n(), n()), 1000)
sample("count", lambda: count_from(n(), n(), n()))
sample("euclid", lambda: euclid(n(), n()))
sample("ways", lambda: ways(6, n()))
sample("index", lambda: index_with(numbers(), n()))
sample("account", lambda: Account(n()).apply(numbers()))
print(count_across_the_edge())
