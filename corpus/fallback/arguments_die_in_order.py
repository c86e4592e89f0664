class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("del", self.name)


def rebinds(argument):
    argument = argument.name
    print("rebound", argument)


def has_others(argument):
    other = Noisy("other")
    print(argument.name, other.name)


def main():
    rebinds(Noisy("first"))
    has_others(Noisy("second"))
    print(eval("1"))


main()
