"""Ranges of any size, as sequences."""

from seeded import Source, outcome, sample

source = Source(4)


def near():
    return source.below(21) - 10


def make():
    origin = source.integer() if source.below(2) else 0
    return range(origin + near(), origin + near(), near() // 2)


sample("items", lambda: (list(make()), list(reversed(make())), len(make()), bool(make())))
sample("index", lambda: make()[near() // 3])
sample("slice", lambda: (make()[near() : near() : near() // 3], make()[near() :], make()[::-1]))
sample("search", lambda: (near() in make(), near() / 2 in make(), make().count(near())))
sample("position", lambda: range(near(), 9, 2).index(near()))
sample("equal", lambda: (make() == make(), make() != make(), len({make(), make(), make()})))
sample("huge", lambda: len(range(source.integer(), source.integer(), source.integer())))
print(outcome(lambda: range(1.0)), outcome(lambda: range(3)["a"]), range(True, 5).start, hash(range(2, 9, 3)))
