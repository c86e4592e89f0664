"""Freeing a chain needs no stack in proportion to its length."""


class Link:
    def __init__(self, rest):
        self.rest = rest


class Loud:
    def __init__(self, number, rest):
        self.number = number
        self.rest = rest

    def __del__(self):
        if self.number % 20_000 == 0:
            print("freed", self.number)


def chain(length, make):
    head = None
    for number in range(length):
        head = make(number, head)
    return head


def main():
    links = chain(300_000, lambda _, rest: Link(rest))
    links = None
    print("links are gone")
    lists = chain(100_000, lambda number, rest: [rest, str(number) * 3])
    lists = None
    print("lists are gone")
    loud = chain(100_000, Loud)
    loud = None
    print("done", links, lists, loud)


main()
