import math
import random
from array import array
from collections import Counter
from functools import reduce
from typing import Final

MASK: Final = (1 << 64) - 1


def fnv(text: str, seed: int) -> int:
    return reduce(lambda h, b: (h ^ b) * 0x100000001B3 & MASK, text.encode(), 0xCBF29CE484222325 + seed) >> 13


class Bloom:
    def __init__(self, n: int, error: float) -> None:
        self.m = math.ceil(-n * math.log(error) / math.log(2) ** 2)
        self.k = round(self.m / n * math.log(2))
        self.bits = bytearray(-(-self.m // 8))

    def add(self, word: str) -> None:
        for s in range(self.k):
            byte, bit = divmod(fnv(word, s) % self.m, 8)
            self.bits[byte] |= 1 << bit

    def __contains__(self, word: str) -> bool:
        return all(self.bits[i >> 3] >> (i & 7) & 1 for i in (fnv(word, s) % self.m for s in range(self.k)))


random.seed(5)
stream = [f"user{int(random.paretovariate(0.8))}" for _ in range(2000)]
bloom = Bloom(150, 0.02)
sketch = [array("I", [0]) * 64 for _ in range(3)]
for word in stream:
    bloom.add(word)
    for s, row in enumerate(sketch):
        row[fnv(word, s) % len(row)] += 1
print(bloom.m, bloom.k, sum(b.bit_count() for b in bloom.bits), bloom.bits[:8].hex(" "))
print("false hits", sum(f"guest{i}" in bloom for i in range(1000)))
for word, n in Counter(stream).most_common(4):
    print(word, n, min(row[fnv(word, s) % 64] for s, row in enumerate(sketch)))
