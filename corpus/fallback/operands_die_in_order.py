"""Hosted code lets go of an operation's operands in CPython's order."""


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("gone", self.name)

    def __hash__(self):
        return 1

    def __eq__(self, other):
        print("compared", self.name, other.name)
        return True

    def __add__(self, other):
        return 0

    def __getitem__(self, other):
        return 0

    part = property(fset=lambda self, value: None)


def main():
    print(len({Noisy("key"): Noisy("value"), Noisy("again"): Noisy("other"), Noisy("last"): 0}))
    print(len({Noisy("first"), Noisy("second"), Noisy("third")}))
    print(Noisy("left") + Noisy("right"))
    print(Noisy("object")[Noisy("index"), 0])
    Noisy("owner").part = Noisy("part")


main()
print(eval("1"))
