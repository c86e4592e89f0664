"""A nested function that calls itself is in a cycle, so what it captures waits for the collector."""
import gc


class Noisy:
    def __del__(self):
        print("finalised")


def count(n):
    held = Noisy()

    def down(k):
        return down(k - 1) + 1 if k and held else 0

    return down(n)


gc.disable()
print(count(3))
print("before collecting")
gc.collect()
print("after")
