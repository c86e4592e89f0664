"""Objects die depth first: a list's items backwards, and an instance's fields forwards."""


class Named:
    def __init__(self, name, first=None, second=None):
        self.name = name
        self.first = first
        self.second = second

    def __del__(self):
        print("del", self.name)


class Phoenix:
    def __del__(self):
        print("phoenix rises")
        saved.append(self)


class Noisy:
    def __del__(self):
        try:
            raise KeyError("inside")
        except KeyError as error:
            print("finaliser caught", error)


saved = []


def tree():
    root = Named("root", Named("a", Named("a1"), Named("a2")), [Named("b1"), Named("b2", Named("b21"))])
    print("built", root.name)


def fails():
    held = [Noisy()]
    return held[int("1")]


def main():
    tree()
    Phoenix()
    print(len(saved))
    saved.clear()
    print("it ran once", len(saved))
    try:
        fails()
    except IndexError:
        pass
    print("end")


main()
