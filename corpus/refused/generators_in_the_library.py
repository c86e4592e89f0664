"""These functions may consume a generator that has something to close, but not hold such generators as items."""

import heapq
import statistics


def numbers():
    try:
        yield 1
    finally:
        print("closed")


print(heapq.nlargest(2, numbers()), statistics.mean(numbers()))
heapq.nsmallest(1, (numbers() for _ in "ab"), key=next)  # error: [unsupported]
