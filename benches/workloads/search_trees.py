"""An AVL tree, a trie and a linked LRU cache: objects that point to objects."""

import sys


class Node:
    def __init__(self, key, value):
        self.key, self.value = key, value
        self.left = self.right = None
        self.height = 1


def height(node):
    return node.height if node else 0


def refresh(node):
    node.height = 1 + max(height(node.left), height(node.right))
    return node


def rotate_right(node):
    top = node.left
    node.left = top.right
    top.right = refresh(node)
    return refresh(top)


def rotate_left(node):
    top = node.right
    node.right = top.left
    top.left = refresh(node)
    return refresh(top)


def insert(node, key, value):
    if node is None:
        return Node(key, value)
    if key < node.key:
        node.left = insert(node.left, key, value)
    elif key > node.key:
        node.right = insert(node.right, key, value)
    else:
        node.value = value
    lean = height(node.left) - height(node.right)
    if lean > 1:
        if key > node.left.key:
            node.left = rotate_left(node.left)
        return rotate_right(node)
    if lean < -1:
        if key < node.right.key:
            node.right = rotate_right(node.right)
        return rotate_left(node)
    return refresh(node)


def walk(node):
    if node:
        yield from walk(node.left)
        yield node.key, node.value
        yield from walk(node.right)


class Trie:
    def __init__(self):
        self.children = {}
        self.ends = 0

    def add(self, word):
        node = self
        for ch in word:
            if ch not in node.children:
                node.children[ch] = Trie()
            node = node.children[ch]
        node.ends += 1

    def size(self):
        return 1 + sum(child.size() for child in self.children.values())


class Link:
    def __init__(self, key=None, value=None):
        self.key, self.value = key, value
        self.before = self.after = self


class Cache:
    def __init__(self, capacity):
        self.capacity = capacity
        self.links = {}
        self.ring = Link()

    def unlink(self, link):
        link.before.after, link.after.before = link.after, link.before

    def push(self, link):
        link.before, link.after = self.ring, self.ring.after
        self.ring.after.before = link
        self.ring.after = link

    def __getitem__(self, key):
        link = self.links[key]
        self.unlink(link)
        self.push(link)
        return link.value

    def __setitem__(self, key, value):
        if len(self.links) >= self.capacity:
            oldest = self.ring.before
            self.unlink(oldest)
            del self.links[oldest.key]
        self.links[key] = link = Link(key, value)
        self.push(link)


def numbers(count, bound):
    state = 11
    for _ in range(count):
        state = state * 48271 % 2147483647
        yield state % bound


def main():
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100000
    root = None
    for position, key in enumerate(numbers(count, 1000000)):
        root = insert(root, key, position)
    print(height(root), sum(key ^ value for key, value in walk(root)))
    trie = Trie()
    for number in numbers(count, 10000000):
        trie.add(str(number))
    print(trie.size())
    cache, misses, total = Cache(2000), 0, 0
    for key in numbers(count * 8, 3000):
        try:
            total += cache[key]
        except KeyError:
            misses += 1
            cache[key] = key * key
    print(misses, total)


if __name__ == "__main__":
    main()
