"""These functions keep objects alive for another time than CPython's, which only `__del__` can tell."""

import copy
import heapq
import json
import random
from collections import Counter


class Noisy:
    def __del__(self):
        print("gone")


def nothing(value):
    return None


items = [Noisy(), Noisy()]
print(random.sample(range(5), 2), Counter("abc"), json.dumps([1]), copy.deepcopy([[1]]), random.choice(items))
heapq.nsmallest(1, items, key=id)  # error: [unsupported]
random.sample(items, 1)  # error: [unsupported]
copy.deepcopy([items, {}.keys()])  # error: [unsupported]
json.dumps(items, default=nothing)  # error: [unsupported]
+Counter(items)  # error: [unsupported]
