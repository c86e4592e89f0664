from dataclasses import dataclass
from typing import Iterator


@dataclass(frozen=True, order=True)
class Net:
    base: int
    prefix: int

    @classmethod
    def parse(cls, text: str) -> "Net":
        addr, *rest = text.split("/")
        return cls(int.from_bytes(bytes(map(int, addr.split("."))), "big"), int(rest[0]) if rest else 32)

    @property
    def mask(self) -> int:
        return ~0 << (32 - self.prefix) & 0xFFFFFFFF

    def __contains__(self, other: "Net") -> bool:
        return other.prefix >= self.prefix and other.base & self.mask == self.base

    def split(self, bits: int) -> Iterator["Net"]:
        size = 2 ** (32 - self.prefix - bits)
        return (Net(self.base + i * size, self.prefix + bits) for i in range(1 << bits))

    def __str__(self) -> str:
        return "{}.{}.{}.{}/{p}".format(*self.base.to_bytes(4, "big"), p=self.prefix)


table = {Net.parse(n): hop for n, hop in [("10.0.0.0/8", "core"), ("10.4.0.0/14", "lab")]}
table.update((n, f"floor{i}") for i, n in enumerate(Net.parse("10.5.0.0/22").split(2), 1))
for net in sorted(table):
    print(f"{net!s:<16}{net.mask:#010x} {table[net]}")
for text in ["10.5.2.9", "10.6.0.1", "11.0.0.1", "10.300.0.1", "10.x.0.1"]:
    try:
        host = Net.parse(text)
    except ValueError as err:
        print(text, "invalid:", err)
        continue
    best = max((n for n in table if host in n), key=lambda n: n.prefix, default=None)
    print(text, "->", table[best] if best else "drop", repr(best))
