import io
from collections import Counter
from itertools import product
from typing import Iterator, TextIO

AMINO = "FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG"
CODONS = dict(zip(map("".join, product("TCAG", repeat=3)), AMINO))
COMPLEMENT = str.maketrans("ACGT", "TGCA")
FASTA = ">one sample\nAGCCATGTAGCTAACTCAGGTTACATGGGG\natgaccccgcgacttggattagagtctc\n>two\nTTATTTCATATGAAACCCTGA\n"


def records(handle: TextIO) -> Iterator[tuple[str, str]]:
    name, parts = None, []
    for line in map(str.strip, handle):
        if line.startswith(">"):
            if name:
                yield name, "".join(parts)
            name, parts = line[1:].split()[0], []
        else:
            parts.append(line.upper())
    if name:
        yield name, "".join(parts)


def proteins(seq: str) -> set[str]:
    found = set()
    for strand, frame in product((seq, seq.translate(COMPLEMENT)[::-1]), range(3)):
        text = "".join(CODONS["".join(c)] for c in zip(*[iter(strand[frame:])] * 3))
        for piece in text.split("*")[:-1]:
            found |= {piece[i:] for i, a in enumerate(piece) if a == "M"}
    return found


with io.StringIO(FASTA) as f:
    for name, seq in records(f):
        counts = Counter(seq)
        print(f"{name}: GC {(counts['G'] + counts['C']) / counts.total():.1%}", counts, sorted(proteins(seq)))
