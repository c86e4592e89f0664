"""A million small generators, all suspended at once."""


def counter(value):
    while True:
        yield value
        value += 1


def main() -> None:
    counters = [counter(start) for start in range(1_000_000)]
    print(sum(next(source) for source in counters) + sum(next(source) for source in counters))


main()
