"""Any limit that is accepted gives a RecursionError, and never a crash."""

import sys


def down(depth):
    return 0 if depth == 0 else 1 + down(depth - 1)


def forever(depth):
    return [forever(depth + 1)]


def overflow():
    try:
        forever(0)
    except RecursionError as error:
        print(error)


print(sys.getrecursionlimit(), down(900))
overflow()
sys.setrecursionlimit(500_000)
print(sys.getrecursionlimit(), down(400_000))
overflow()
sys.setrecursionlimit(50)
overflow()
print(down(20))
