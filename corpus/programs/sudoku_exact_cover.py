from itertools import product


def solve(size, grid):
    R, C = size
    N = R * C
    X = ([("rc", rc) for rc in product(range(N), range(N))] +
         [(k, rn) for k in ("rn", "cn", "bn") for rn in product(range(N), range(1, N + 1))])
    Y = dict()
    for r, c, n in product(range(N), range(N), range(1, N + 1)):
        Y[r, c, n] = [("rc", (r, c)), ("rn", (r, n)), ("cn", (c, n)), ("bn", (r // R * R + c // C, n))]
    X = {j: set() for j in X}
    for i, row in Y.items():
        for j in row:
            X[j].add(i)

    def select(r):
        cols = []
        for j in Y[r]:
            for i in X[j]:
                for k in Y[i]:
                    k != j and X[k].remove(i)
            cols.append(X.pop(j))
        return cols

    def search(solution=[]):
        if not X:
            yield list(solution)
            return
        for r in list(min(X.values(), key=len)):
            solution.append(r)
            cols = select(r)
            yield from search()
            for j in reversed(Y[r]):
                X[j] = cols.pop()
                for i in X[j]:
                    for k in set(Y[i]).difference([j]):
                        X[k].add(i)
            solution.pop()

    for i, row in enumerate(grid):
        for j, n in enumerate(row):
            if n != ".":
                select((i, j, int(n)))
    for solution in search():
        for r, c, grid[r][c] in solution:
            pass
        yield [row.copy() for row in grid]


answers = sorted(solve((2, 2), [list(r) for r in "1... ..1. .2.. ....".split()]))
print(len(answers), "solutions")
for rows in zip(*answers):
    print(*("".join(map(str, row)) for row in rows), sep="  ")
