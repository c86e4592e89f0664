"""The game of life on a set of cells and on a grid of rows, as module-level code."""

import sys
from collections import Counter

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 150
OFFSETS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
SIDE = 64

state = 1
cells = set()
for x in range(100):
    for y in range(100):
        state = state * 48271 % 2147483647
        if state % 3 == 0:
            cells.add((x, y))
grid = [["#" if (x, y) in cells else "." for x in range(SIDE)] for y in range(SIDE)]

for step in range(steps):
    counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in OFFSETS)
    cells = {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)}
    if step % 50 == 0:
        print(step, len(cells), min(cells), max(cells))

for step in range(steps):
    following = [row[:] for row in grid]
    for y in range(SIDE):
        for x in range(SIDE):
            n = sum(grid[(y + dy) % SIDE][(x + dx) % SIDE] == "#" for dx, dy in OFFSETS)
            following[y][x] = "#" if n == 3 or (n == 2 and grid[y][x] == "#") else "."
    grid = following


def main():
    print("\n".join("".join(row) for row in grid[:6]))
    print(sum(row.count("#") for row in grid))


if __name__ == "__main__":
    main()
