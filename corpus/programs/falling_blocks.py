from itertools import cycle

SHAPES = [["####"], [".#.", "###", ".#."], ["###", "..#", "..#"], ["#"] * 4, ["##", "##"]]
JETS = ">>><<><>><<<>><>>><<<>>><<<><<<>><>><<>>"


def cells(shape):
    return {x + y * 1j for y, row in enumerate(shape) for x, ch in enumerate(row) if ch == "#"}


def simulate(goal):
    tower, seen = set(), {}
    top = skipped = n = 0
    jets, rocks = cycle(enumerate(JETS)), cycle(map(cells, SHAPES))

    def fits(rock):
        return tower.isdisjoint(rock) and all(0 <= p.real < 7 and p.imag >= 0 for p in rock)

    while n < goal:
        rock = {p + complex(2, top + 3) for p in next(rocks)}
        for j, jet in jets:
            if fits(pushed := {p + (1 if jet == ">" else -1) for p in rock}):
                rock = pushed
            if not fits(down := {p - 1j for p in rock}):
                break
            rock = down
        tower |= rock
        top = max(top, *(int(p.imag) + 1 for p in rock))
        n += 1
        key = n % 5, j, tuple(complex(x, top - y) in tower for x in range(7) for y in range(1, 9))
        if key in seen and not skipped:
            n0, top0 = seen[key]
            loops = (goal - n) // (n - n0)
            n, skipped = n + loops * (n - n0), loops * (top - top0)
        seen[key] = n, top
    return top + skipped


print(*map(simulate, (10, 2022, 10**12)), sep="\n")
