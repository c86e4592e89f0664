def values(first, count):
    value = first + 1
    for number in range(count):
        print(repr(value))
        for _ in range(2):
            yield number
        value = None


generator = values(2**70, 3)
print(next(generator), next(generator), next(generator))
kept = [generator]
