from bisect import bisect_left, bisect_right, insort
from collections.abc import Sequence, Set
from dataclasses import KW_ONLY, dataclass, replace
from operator import attrgetter


class Clock(int):
    def __new__(cls, value):
        if isinstance(value, str):
            hours, minutes = map(int, value.split(":"))
            value = 60 * hours + minutes
        return int.__new__(cls, value)

    def __repr__(self):
        return "%02d:%02d" % divmod(self, 60)


@dataclass(frozen=True)
class Slot:
    start: Clock
    end: Clock
    _: KW_ONLY
    who: frozenset = frozenset()

    def __post_init__(self):
        for name in "start", "end":
            object.__setattr__(self, name, Clock(getattr(self, name)))

    def __contains__(self, time):
        return self.start <= time < self.end

    def __len__(self):
        return self.end - self.start


class Day(Sequence):
    def __init__(self):
        self._slots = []

    def __getitem__(self, i):
        return self._slots[i]

    def __len__(self):
        return len(self._slots)

    def __ilshift__(self, slot):
        lo = bisect_left(self, slot.start, key=attrgetter("end"))
        hi = bisect_right(self, slot.end, key=attrgetter("start"))
        if touching := self[lo:hi]:
            slot = replace(slot, start=min(slot.start, touching[0].start), end=max(slot.end, touching[-1].end),
                           who=slot.who.union(*(s.who for s in touching)))
        del self._slots[lo:hi]
        insort(self._slots, slot, key=lambda s: s.start)
        return self


day = Day()
for number, text in enumerate("9:00-10:00 13:15-14:00 9:45-11:00 7:00-7:30 11:00-11:05".split()):
    day <<= Slot(*text.split("-"), who=frozenset([number]))
for slot in reversed(day):
    print(slot, len(slot), f"{slot.start}|{slot.start!s}|{slot.start:d}", 600 in slot, isinstance(slot.who, Set))
print(day.index(day[-1]), day[0] in day, [Clock(b.start - a.end) for a, b in zip(day, day[1:])])
