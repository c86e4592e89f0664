"""Breadth-first search over states that are tuples of any length, and over frozensets."""

import sys
from collections import deque


def slides(board, width):
    hole = board.index(0)
    row, column = divmod(hole, width)
    for dr, dc in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        r, c = row + dr, column + dc
        if 0 <= r < len(board) // width and 0 <= c < width:
            cells = list(board)
            cells[hole], cells[r * width + c] = cells[r * width + c], 0
            yield tuple(cells)


def flips(stack):
    return [stack[:k][::-1] + stack[k:] for k in range(2, len(stack) + 1)]


def explore(start, neighbours):
    depth = {start: 0}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        for following in neighbours(state):
            if following not in depth:
                depth[following] = depth[state] + 1
                queue.append(following)
    return len(depth), max(depth.values()), sum(depth.values())


def lights(count):
    switches = [frozenset({i, (i + 1) % count, (i * 3 + 2) % count}) for i in range(count)]
    return explore(frozenset(), lambda lit: [lit ^ switch for switch in switches])


def main():
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 2
    for _ in range(rounds):
        print("tiles", explore(tuple(range(9)), lambda board: slides(board, 3)))
        print("pancakes", explore(tuple(range(8)), flips))
        print("lights", lights(13))


if __name__ == "__main__":
    main()
