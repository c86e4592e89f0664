import gc
import sys

import level_memory


class Count(int):
    pass


def exception():
    try:
        level_memory.fails(THING)
    except ValueError:
        pass


def generator():
    abandoned = level_memory.generate(THING)
    next(abandoned)
    abandoned.send(THING)


def resident_pages():
    with open("/proc/self/statm") as file:
        return int(file.read().split()[1])


def measure():
    gc.collect()
    watched = [THING, COUNT, Count, *(each for each in vars(level_memory).values() if callable(each))]
    return [sys.getrefcount(each) for each in watched], sys.getallocatedblocks(), resident_pages()


THING, COUNT = object(), Count(2)
CROSSINGS = {
    "call": lambda: level_memory.call(THING, THING, other=THING),
    "guarded call": lambda: level_memory.triangle(2),
    "failed guard": lambda: level_memory.triangle(COUNT),
    "exception": exception,
    "generator": generator,
    "callback": lambda: level_memory.calls_back(lambda thing, key: thing, THING),
}
for name, cross in CROSSINGS.items():
    levels = []
    for count in (1000, 1_000_000):
        for _ in range(count):
            cross()
        levels.append(measure())
    (counts, blocks, pages), (counts_after, blocks_after, pages_after) = levels
    print(name, counts == counts_after, blocks_after - blocks < 100, pages_after - pages < 256)
