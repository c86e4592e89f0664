"""Containers get a type where they are made, and a class is split only if its fields would mix."""


class Box:
    def __init__(self, item):
        self.item = item

    def get(self):  # infers: (self: Box) -> int; (self: Box) -> str
        return self.item


def filled():  # infers: () -> dict[str, list[tuple[int, float]]]
    table = {}
    table.setdefault("a", []).append((1, 2.0))
    return table


def apart():  # infers: () -> tuple[list[str], list[int | str]]
    words, mixed = "a b".split(), "c d".split()
    mixed.append(1)
    return words, mixed


def together(flag):  # infers: (flag: bool) -> list[int | float]
    return [1] if flag else [2.0]


def pipeline(count):  # infers: (count: int) -> list[tuple[int, str]]
    return list(enumerate(map(str, (n * n for n in range(count)))))


print(Box(1).get(), Box("a").get(), filled(), apart(), together(True), pipeline(2))
