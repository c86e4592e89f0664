import string
from collections import Counter

TEXT = """It was the best of times, it was the worst of times; it was the age of wisdom,
it was the age of foolishness, it was the epoch of belief, it was the season of Light."""
WORDS = Counter(TEXT.lower().translate(str.maketrans("", "", string.punctuation)).split())


def edits(word):
    splits = [(word[:i], word[i:]) for i in range(len(word) + 1)]
    deletes = [a + b[1:] for a, b in splits if b]
    swaps = [a + b[1] + b[0] + b[2:] for a, b in splits if len(b) > 1]
    replaces = [a + c + b[1:] for a, b in splits if b for c in string.ascii_lowercase]
    inserts = [a + c + b for a, b in splits for c in string.ascii_lowercase]
    return set(deletes + swaps + replaces + inserts)


def known(words):
    return set(w for w in words if w in WORDS)


def correct(word, _memo={}):
    if word not in _memo:
        options = known([word]) or known(edits(word)) or known(f for e in edits(word) for f in edits(e)) or [word]
        _memo[word] = max(sorted(options), key=WORDS.get)
    return _memo[word]


def case_of(text):
    return str.upper if text.isupper() else str.title if text.istitle() else str


sentence = "Teh AEG of wisdm was teh wrost seasn xyzzy"
fixed = [case_of(w)(correct(w.lower())) for w in sentence.split()]
print(" ".join(fixed))
print(string.Template("$n of ${total} changed").substitute(n=sum(map(str.__ne__, fixed, sentence.split())), total=len(fixed)))
