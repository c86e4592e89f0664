"""LZW, Huffman coding, run lengths and a checksum: string building, slices and bytes."""

import heapq
import sys
from collections import Counter

WORDS = "the quick brown fox jumps over a lazy dog while seven wizards box and quietly judge my vow".split()


class Node:
    def __init__(self, weight, symbol=None, left=None, right=None):
        self.weight = weight
        self.symbol = symbol
        self.left = left
        self.right = right

    def __lt__(self, other):
        return self.weight < other.weight


def lzw_encode(text):
    table = {chr(i): i for i in range(256)}
    word, codes = "", []
    for ch in text:
        if word + ch in table:
            word += ch
        else:
            codes.append(table[word])
            table[word + ch] = len(table)
            word = ch
    return codes + [table[word]]


def lzw_decode(codes):
    table = {i: chr(i) for i in range(256)}
    word = table[codes[0]]
    parts = [word]
    for code in codes[1:]:
        entry = table[code] if code in table else word + word[0]
        parts.append(entry)
        table[len(table)] = word + entry[0]
        word = entry
    return "".join(parts)


def code_words(node, prefix=""):
    if node.symbol is not None:
        return {node.symbol: prefix}
    return {**code_words(node.left, prefix + "0"), **code_words(node.right, prefix + "1")}


def huffman(text):
    heap = [Node(count, symbol) for symbol, count in Counter(text).items()]
    heapq.heapify(heap)
    while len(heap) > 1:
        a, b = heapq.heappop(heap), heapq.heappop(heap)
        heapq.heappush(heap, Node(a.weight + b.weight, None, a, b))
    codes = code_words(heap[0])
    bits = "".join(codes[ch] for ch in text)
    packed = bytes(int(bits[i : i + 8].ljust(8, "0"), 2) for i in range(0, len(bits), 8))
    decoded, node = [], heap[0]
    for bit in "".join(format(byte, "08b") for byte in packed)[: len(bits)]:
        node = node.left if bit == "0" else node.right
        if node.symbol is not None:
            decoded.append(node.symbol)
            node = heap[0]
    assert "".join(decoded) == text
    return packed


def run_lengths(text):
    out, i = "", 0
    while i < len(text):
        j = i
        while j < len(text) and text[j] == text[i]:
            j += 1
        out += str(j - i) + text[i]
        i = j
    return out


def fnv(data):
    value = 0xCBF29CE484222325
    for byte in data:
        value = ((value ^ byte) * 0x100000001B3) & 0xFFFFFFFFFFFFFFFF
    return value


def main():
    state = 3
    for _ in range(int(sys.argv[1]) if len(sys.argv) > 1 else 6):
        words = []
        for _ in range(80000):
            state = state * 48271 % 2147483647
            words.append(WORDS[state % len(WORDS)])
        text = " ".join(words)
        codes = lzw_encode(text)
        assert lzw_decode(codes) == text
        packed = huffman(text)
        print(len(text), len(codes), len(packed), hex(fnv(packed)), len(run_lengths(text[:20000])))


if __name__ == "__main__":
    main()
