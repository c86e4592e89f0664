from enum import Enum, IntEnum
from typing import NamedTuple

Note = IntEnum("Note", "C Cs D Ds E F Fs G Gs A As B", start=0)


class Quality(Enum):
    MAJOR = ("", (0, 4, 7))
    MINOR = ("m", (0, 3, 7))
    SEVENTH = ("7", (0, 4, 7, 10))

    def __init__(self, suffix: str, steps: tuple[int, ...]) -> None:
        self.suffix = suffix
        self.steps = steps


class Chord(NamedTuple):
    root: Note
    quality: Quality = Quality.MAJOR

    def up(self, n: int) -> "Chord":
        return self._replace(root=Note((self.root + n) % 12))

    def __str__(self) -> str:
        return self.root.name.replace("s", "#") + self.quality.suffix


def parse(text: str) -> Chord:
    root = text.rstrip("m7")
    quality = next(q for q in Quality if q.suffix == text.removeprefix(root))
    return Chord(Note[root.replace("#", "s")], quality)


song = [parse(c) for c in "G D Em C F#m B7".split()]
for shift in (0, 2, -5):
    print(f"{shift:+d}", *(c.up(shift) for c in song), sep="\t")
print([Note((song[-1].root + s) % 12) for s in song[-1].quality.steps], repr(song[0]))
