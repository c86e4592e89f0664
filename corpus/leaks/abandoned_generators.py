"""Generators that are dropped while suspended, and closures that refer to themselves, are all freed."""
closed = 0


def guarded(items):
    global closed
    try:
        yield from items
    finally:
        closed += 1


def plain(text):
    words = [text * 9, text * 10]
    for word in words:
        yield word


def self_referring(n):
    def countdown(left):
        return n if left == 0 else countdown(left - 1)

    return countdown


def cyclic():
    box = []

    def holder():
        yield len(box)

    box.append(holder())
    return next(box[0])


total = 0
for n in range(20_000):
    total += len(next(guarded(guarded(plain(str(n))))))
    total += self_referring(n)(2) + cyclic()
    plain("never started")
print(total, closed)
