"""Backtracking and game trees: queens with sets, subsets by copying, and alpha-beta on connect four."""

import math
import sys
from itertools import combinations, permutations

ROWS, COLUMNS = 6, 7
LINES = [
    [(r + dr * k, c + dc * k) for k in range(4)]
    for r in range(ROWS)
    for c in range(COLUMNS)
    for dr, dc in ((0, 1), (1, 0), (1, 1), (1, -1))
    if 0 <= r + dr * 3 < ROWS and 0 <= c + dc * 3 < COLUMNS
]


def queens(n):
    columns, rising, falling = set(), set(), set()
    found = 0

    def place(row):
        nonlocal found
        if row == n:
            found += 1
            return
        for c in range(n):
            if c in columns or row + c in rising or row - c in falling:
                continue
            columns.add(c)
            rising.add(row + c)
            falling.add(row - c)
            place(row + 1)
            columns.remove(c)
            rising.remove(row + c)
            falling.remove(row - c)

    place(0)
    return found


def partitions(total, largest, chosen, results):
    if total == 0:
        results.append(chosen)
    for part in range(min(total, largest), 0, -1):
        partitions(total - part, part, chosen + [part], results)
    return results


def evaluate(board):
    score = 0
    for line in LINES:
        window = [board[r][c] for r, c in line]
        mine, theirs = window.count("X"), window.count("O")
        if not theirs:
            score += 10**mine
        if not mine:
            score -= 10**theirs
    return score


def alpha_beta(board, depth, alpha, beta, maximising):
    if depth == 0:
        return evaluate(board), None
    best, choice = (-math.inf if maximising else math.inf), None
    for c in range(COLUMNS):
        r = next((r for r in range(ROWS) if board[r][c] is None), None)
        if r is None:
            continue
        board[r][c] = "X" if maximising else "O"
        score, _ = alpha_beta(board, depth - 1, alpha, beta, not maximising)
        board[r][c] = None
        if score > best if maximising else score < best:
            best, choice = score, c
        if maximising:
            alpha = max(alpha, best)
        else:
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best, choice


def shortest_tour(count):
    cost = [[(a * 31 + b * 17) % 23 + abs(a - b) for b in range(count)] for a in range(count)]
    return min(sum(cost[a][b] for a, b in zip(tour, tour[1:])) for tour in permutations(range(count)))


def main():
    for turn in range(int(sys.argv[1]) if len(sys.argv) > 1 else 3):
        board = [[None] * COLUMNS for _ in range(ROWS)]
        board[0][turn % COLUMNS] = "O"
        print(queens(10), len(partitions(40, 40, [], [])), alpha_beta(board, 5, -math.inf, math.inf, True))
        print(shortest_tour(8), sum(1 for hand in combinations(range(30), 5) if sum(hand) % 7 == turn))


if __name__ == "__main__":
    main()
