from dataclasses import dataclass, replace
from typing import Iterator, Union


def digest(data: bytes) -> int:
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0xEDB88320 & -(crc & 1)
    return crc ^ 0xFFFFFFFF


@dataclass(frozen=True)
class Leaf:
    index: int
    hash: int


@dataclass(frozen=True)
class Branch:
    left: "Tree"
    right: "Tree"
    hash: int = 0


Tree = Union[Leaf, Branch]


def build(data: bytes, size: int = 8) -> Tree:
    level: list[Tree] = [Leaf(i // size, digest(data[i : i + size])) for i in range(0, len(data), size)]
    while len(level) > 1:
        pairs = [Branch(a, b) for a, b in zip(level[::2], level[1::2])]
        odd = level[len(pairs) * 2 :]
        level = [replace(p, hash=digest(b"%08x%08x" % (p.left.hash, p.right.hash))) for p in pairs] + odd
    return level[0]


def changed(a: Tree, b: Tree) -> Iterator[int]:
    match a, b:
        case _ if a.hash == b.hash:
            return
        case Leaf(index=i), Leaf():
            yield i
        case Branch(l1, r1), Branch(l2, r2):
            yield from changed(l1, l2)
            yield from changed(r1, r2)


old = b"The quick brown fox jumps over the lazy dog, twice."
new = bytearray(old)
new[10:15] = b"green"
new[-2] ^= 0x20
print(f"{build(old).hash:08X}", list(changed(build(old), build(bytes(new)))), new, build(b"tiny example"))
