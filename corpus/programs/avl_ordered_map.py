from __future__ import annotations
from collections.abc import Iterator, MutableMapping
from typing import Generic, Optional, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class TreeMap(MutableMapping[K, V], Generic[K, V]):
    class _Node:
        def __init__(self, key, value):
            self.key, self.value, self.height = key, value, 1
            self.child: list[Optional[TreeMap._Node]] = [None, None]

    def __init__(self, *args, **kwargs) -> None:
        self.__root = None
        self.update(*args, **kwargs)

    @staticmethod
    def _height(node) -> int:
        return node and node.height or 0

    def _turn(self, node, side):
        top = node.child[side]
        node.child[side], top.child[not side] = top.child[not side], node
        for n in node, top:
            n.height = 1 + max(map(self._height, n.child))
        return top

    def _insert(self, node, key, value):
        if not node:
            return self._Node(key, value)
        if key == node.key:
            node.value = value
            return node
        side = key > node.key
        below = node.child[side] = self._insert(node.child[side], key, value)
        node.height = 1 + max(map(self._height, node.child))
        if below.height - self._height(node.child[not side]) > 1:
            if (key > below.key) != side:
                node.child[side] = self._turn(below, not side)
            return self._turn(node, side)
        return node

    def __setitem__(self, key: K, value: V) -> None:
        self.__root = self._insert(self.__root, key, value)

    def __getitem__(self, key: K) -> V:
        node = self.__root
        while node is not None and node.key != key:
            node = node.child[key > node.key]
        if node is None:
            raise KeyError(key)
        return node.value

    def __delitem__(self, key: K) -> None:
        self.__root = TreeMap((k, v) for k, v in self.items() if k != key).__root

    def __iter__(self) -> Iterator[K]:
        def walk(node):
            if node:
                yield from walk(node.child[0])
                yield node.key
                yield from walk(node.child[1])
        return walk(self.__root)

    def __len__(self) -> int:
        return sum(1 for _ in self)


words = TreeMap(zip("the quick brown fox jumps".split(), range(5)), over=9)
print(dict(words), words.pop("fox"), words.get("fox"), "the" in words, len(words))
squares = TreeMap[int, list]()
for n in range(30):
    squares.setdefault(n * n % 11, []).append(n)
print({**squares}, squares.popitem(), squares == dict(squares.items()))
