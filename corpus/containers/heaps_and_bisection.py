"""heapq arranges items as CPython does, and bisect finds the same places."""

import heapq
from bisect import bisect_left, bisect_right, insort

state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


heap = [(below(9), below(9)) for _ in range(15)]
heapq.heapify(heap)
for turn in range(300):
    item = (below(9), turn)
    kind = below(5)
    if kind < 2 or not heap:
        heapq.heappush(heap, item)
    elif kind == 2:
        heapq.heapreplace(heap, item)
    elif kind == 3:
        heapq.heappushpop(heap, item)
    else:
        heapq.heappop(heap)
print(heap)

numbers = [below(100) for _ in range(20)]
for count in (-1, 0, 1, 4, 30):
    print(
        heapq.nsmallest(count, numbers), heapq.nlargest(count, iter(numbers), key=lambda number: number // 20)
    )
print(
    list(heapq.merge([1, 4, 9], [], range(0, 9, 3))),
    list(heapq.merge(["ccc", "a"], ["bb", "b"], key=len, reverse=True)),
)

ordered = []
for number in numbers:
    insort(ordered, number // 5)
    print(
        bisect_left(ordered, 9),
        bisect_right(ordered, 9, 1),
        bisect_left(ordered, 2, hi=1, key=lambda n: n // 4),
    )
print(ordered, bisect_left(range(10**15), 10**14), bisect_right("aceg", "d"))
attempt(lambda: heapq.heappop([]))
attempt(lambda: heapq.heappush((), 1))
attempt(lambda: heapq.heappush([1], "a"))
attempt(lambda: bisect_left(ordered, 1, -1))
attempt(lambda: bisect_left(ordered, 99, 0, 50))
