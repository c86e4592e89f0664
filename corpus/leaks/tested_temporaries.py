"""An operand of `is` lives until the test, even if the compiler knows the answer."""


class Noisy:
    def __init__(self, number):
        self.number = number

    def __add__(self, other):
        return Noisy(self.number + other)

    def __del__(self):
        print("del", self.number)


def main():
    known = Noisy(0)
    print(known is Noisy(1) + 1)
    print(Noisy(3) + 1 is None)


main()
