"""How much of what has been written is in the file before a flush."""

import os

NAME = "unflushed.dat"
LENGTHS = [500, 500, 4096, 4096, 10, 4097, 8191, 8192, 8192, 3000, 3000, 131072, 131072, 5, 131073]
LENGTHS += [number * 37 % 900 for number in range(700)]


def watch(name, file, unit):
    sizes = []
    with file:
        for length in LENGTHS:
            file.write(unit * length)
            sizes.append(os.path.getsize(NAME))
    print(name, sizes[:16], len(set(sizes)), sum(sizes))


watch("text", open(NAME, "w"), "x")
watch("bytes", open(NAME, "wb"), b"x")
watch("both ways", open(NAME, "wb+"), b"x")
watch("small buffer", open(NAME, "wb", 500), b"x")
os.remove(NAME)
