"""A request for more memory than there is can be caught."""

for make in (lambda n: [0] * n, lambda n: "ab" * n, lambda n: bytearray(n)):
    for size in (10**15, 10):
        try:
            print(len(make(size)))
        except MemoryError:
            print("MemoryError")
