"""Sudoku by constraint propagation and backtracking: unannotated, with dicts of strings."""

import sys


def cross(rows, columns):
    return [r + c for r in rows for c in columns]


DIGITS = "123456789"
ROWS = "ABCDEFGHI"
SQUARES = cross(ROWS, DIGITS)
ALL_UNITS = (
    [cross(ROWS, c) for c in DIGITS]
    + [cross(r, DIGITS) for r in ROWS]
    + [cross(r, c) for r in ("ABC", "DEF", "GHI") for c in ("123", "456", "789")]
)
UNITS = {s: [u for u in ALL_UNITS if s in u] for s in SQUARES}
PEERS = {s: sorted({p for u in UNITS[s] for p in u} - {s}) for s in SQUARES}
PUZZLES = [
    "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......",
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    "..53.....8......2..7..1.5..4....53...1..7...6..32...8..6.5....9..4....3......97..",
]


def place(options, square, digit):
    others = options[square].replace(digit, "")
    return all(strike(options, square, d) for d in others)


def strike(options, square, digit):
    if digit not in options[square]:
        return True
    left = options[square] = options[square].replace(digit, "")
    if not left:
        return False
    if len(left) == 1 and not all(strike(options, p, left) for p in PEERS[square]):
        return False
    for unit in UNITS[square]:
        homes = [s for s in unit if digit in options[s]]
        if not homes or (len(homes) == 1 and not place(options, homes[0], digit)):
            return False
    return True


def search(options):
    open_squares = [(len(v), s) for s, v in options.items() if len(v) > 1]
    if not open_squares:
        return options
    _, square = min(open_squares)
    for digit in options[square]:
        attempt = dict(options)
        if place(attempt, square, digit):
            solved = search(attempt)
            if solved:
                return solved
    return None


def solve(puzzle):
    options = dict.fromkeys(SQUARES, DIGITS)
    for square, digit in zip(SQUARES, puzzle):
        if digit != ".":
            place(options, square, digit)
    return "".join(search(options).values())


def main():
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 54
    for turn in range(rounds):
        shift = turn % 9
        relabel = str.maketrans(DIGITS, DIGITS[shift:] + DIGITS[:shift])
        print(turn, *(solve(p.translate(relabel))[:18] for p in PUZZLES))


if __name__ == "__main__":
    main()
