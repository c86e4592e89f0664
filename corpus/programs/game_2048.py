import random
from itertools import groupby


def slide(row):
    out, score = [], 0
    for value, run in groupby(filter(None, row)):
        pairs, single = divmod(len(list(run)), 2)
        out += [value * 2] * pairs + [value] * single
        score += value * 2 * pairs
    return out + [0] * (4 - len(out)), score


def move(board, turns):
    for _ in range(turns):
        board = list(zip(*board[::-1]))
    rows, scores = zip(*map(slide, board))
    for _ in range(-turns % 4):
        rows = list(zip(*rows[::-1]))
    return [list(r) for r in rows], sum(scores)


def spawn(board):
    r, c = random.choice([(r, c) for r in range(4) for c in range(4) if not board[r][c]])
    board[r][c] = random.choices([2, 4], weights=[9, 1])[0]


random.seed(2048)
board = [[0] * 4 for _ in range(4)]
total = steps = 0
while True:
    spawn(board)
    options = [m for t in range(4) if (m := move(board, t))[0] != board]
    if not options:
        break
    board, gained = max(options, key=lambda m: (sum(r.count(0) for r in m[0]), m[1]))
    total += gained
    steps += 1
for row in board:
    print(*(str(v or ".").rjust(4) for v in row))
print(f"{steps=} {total=:,}")
