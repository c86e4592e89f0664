"""Random operations on dicts, through growth, deletion and changes during iteration."""

state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def change(table, make):
    kind = below(12)
    key = make()
    if kind < 3:
        table[key] = table.get(key, 0) + 1
    elif kind == 3:
        table[key] += table.setdefault(make(), 7)
    elif kind == 4:
        del table[key]
    elif kind == 5:
        return table.pop(key, -1)
    elif kind == 6:
        return table.popitem()[1]
    elif kind == 7:
        table.update([(make(), below(9)) for _ in range(below(5))])
    elif kind == 8:
        table |= {make(): below(9) for _ in range(below(4))}
    elif kind == 9:
        return int(table == table.copy()) + int(key in table) + int((key, 1) in table.items())
    elif kind == 10 and below(20) == 0:
        table.clear()
    return len(table)


def run(table, make):
    digest = 0
    for turn in range(3000):
        try:
            digest = (digest * 31 + change(table, make)) % 1000003
        except KeyError as error:
            digest += len(str(error))
        if turn % 1000 == 999:
            print(digest, len(table), list(table.items())[:6], list(reversed(table))[:6])


def rename(size):
    table = {number: 0 for number in range(size)}
    try:
        for key in table:
            table[key + 100] = table.pop(key)
    except RuntimeError as error:
        print(error, end=" ")
    print(list(table))


run({}, lambda: below(300) - 20 << 40 * below(3))
run({}, lambda: "kéy" * below(4) + str(below(40)))
run({}, lambda: (below(9), below(9)))
for size in range(1, 13):
    rename(size)
