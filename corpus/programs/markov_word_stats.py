import random
import string
from collections import Counter, defaultdict, deque
from math import log2

TEXT = """It was the best of times, it was the worst of times; it was the age of wisdom,
it was the age of foolishness. It was the epoch of belief -- it was the epoch of incredulity!"""


def tree():
    return defaultdict(tree)


def plain(node):
    return {k: plain(v) for k, v in node.items()} if isinstance(node, dict) else node


def windows(items, n):
    window = deque(maxlen=n)
    for item in items:
        window.append(item)
        if len(window) == window.maxlen:
            yield tuple(window)


words = list(filter(None, (w.strip(string.punctuation).casefold() for w in TEXT.split())))
model = defaultdict(Counter)
for *context, following in windows(words, 3):
    model[tuple(context)][following] += 1

trie = tree()
for word in sorted(set(words)):
    if word.startswith(("w", "be")):
        node = trie
        for letter in word[:3]:
            node = node[letter]
        node["$"] = node.get("$", 0) + 1
print(plain(trie))

random.seed("dickens")
out = ["it", "was"]
while len(out) < 20 and (options := model.get(tuple(out[-2:]))):
    out.extend(random.choices(*zip(*options.items())))
print(string.capwords(" ".join(out)))
counts = Counter(words)
print("entropy %.4f" % -sum(p * log2(p) for p in (n / counts.total() for n in counts.values())))
for rank, (word, n) in enumerate(counts.most_common()[:-4:-1], start=1):
    print(rank, f"{word!r:.<16}", "█" * n)
print(sum(model.values(), Counter()) - counts | Counter(zzz=1), dict(zip(counts.values(), counts.keys())))
