"""Anagrams, spelling correction, word ladders, ciphers and n-grams: many short strings."""

import string
import sys
from collections import Counter, defaultdict, deque

LETTERS = "eeeettaaoinshrdlu"


def make_words(count):
    state, words = 17, []
    for _ in range(count):
        letters = []
        state = state * 48271 % 2147483647
        for _ in range(4 + state % 7):
            state = state * 48271 % 2147483647
            letters.append(LETTERS[state % len(LETTERS)])
        words.append("".join(letters))
    return words


def anagrams(words):
    groups = defaultdict(set)
    for word in words:
        groups["".join(sorted(word))].add(word)
    key, members = max(groups.items(), key=lambda item: (len(item[1]), item[0]))
    return len(groups), key, len(members)


def edits(word):
    splits = [(word[:i], word[i:]) for i in range(len(word) + 1)]
    deletes = [a + b[1:] for a, b in splits if b]
    swaps = [a + b[1] + b[0] + b[2:] for a, b in splits if len(b) > 1]
    changes = [a + c + b[1:] for a, b in splits if b for c in string.ascii_lowercase]
    inserts = [a + c + b for a, b in splits for c in string.ascii_lowercase]
    return set(deletes + swaps + changes + inserts)


def correct(word, counts):
    return max((w for w in edits(word) if w in counts), key=lambda w: (counts[w], w), default=word)


def ladder(start, known):
    seen, queue, steps = {start}, deque([(start, 0)]), 0
    while queue:
        word, steps = queue.popleft()
        for i in range(len(word)):
            for c in "etaoinshrdlu":
                other = word[:i] + c + word[i + 1 :]
                if other in known and other not in seen:
                    seen.add(other)
                    queue.append((other, steps + 1))
    return len(seen), steps


def vigenere(text, key):
    out = []
    for i, ch in enumerate(text):
        if ch.isalpha():
            ch = chr((ord(ch) + ord(key[i % len(key)]) - 2 * ord("a")) % 26 + ord("a"))
        out.append(ch)
    return "".join(out)


def main():
    words = make_words(int(sys.argv[1]) if len(sys.argv) > 1 else 150000)
    counts = Counter(words)
    print(anagrams(words), sum(word == word[::-1] for word in words))
    print(sum(correct(word + "x", counts) != word for word in words[: len(words) // 50]))
    print(ladder(next(word for word in words if len(word) == 5), set(words)))
    secret = vigenere(" ".join(words), "lemon")
    print(Counter(secret[i : i + 3] for i in range(len(secret) - 2)).most_common(3))
    print(Counter(zip(words, words[1:])).most_common(1), sorted(counts, key=lambda w: (-len(w), w))[:2])


if __name__ == "__main__":
    main()
