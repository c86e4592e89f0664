import random
from itertools import combinations
from math import prod
from typing import Sequence, TypeAlias

Share: TypeAlias = tuple[int, int]
PRIME = 2**127 - 1


def split(secret: bytes, need: int, total: int, rng: random.Random) -> list[Share]:
    value = int.from_bytes(secret, byteorder="little")
    assert value < PRIME, f"secret of {len(secret)} bytes is too long"
    coeffs = [value, *(rng.randrange(PRIME) for _ in range(need - 1))]
    return [(x, sum(c * pow(x, i, PRIME) for i, c in enumerate(coeffs)) % PRIME) for x in range(1, total + 1)]


def join(shares: Sequence[Share]) -> bytes:
    value = 0
    for x, y in shares:
        others = [u for u, _ in shares if u != x]
        value += y * prod(others) * pow(prod(u - x for u in others), -1, PRIME)
    value %= PRIME
    return value.to_bytes((value.bit_length() + 7) // 8, "little")


rng = random.Random("vault")
shares = split("sésame".encode("utf-8"), 3, 5, rng)
for x, y in shares:
    print(x, format(y, "039_x"))
print({join(c).decode() for c in combinations(shares, 3)})
print(join(shares[:2]), ascii(join(shares[:2]).decode(errors="replace")))
try:
    split(b"x" * 20, 2, 2, rng)
except AssertionError as e:
    print(repr(e))
