"""From 3.12 a function takes over the arguments that are spread for it."""


class Loud:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("gone", self.name)

    def method(self, first, second):
        local = Loud("local")


def order(first, second):
    local = Loud("local")


def rebind(first, second):
    first = None
    print("rebound")


def collect(first, second=None, **more):
    local = Loud("local")


def main():
    for function in order, rebind, collect:
        print("tuple")
        function(*(Loud("a"), Loud("b")))
        print("list")
        function(*[Loud("a"), Loud("b")])
        print("keyword")
        function(*[Loud("a")], second=Loud("b"))
        print("dict")
        function(Loud("a"), **{"second": Loud("b")})
    collect(*[Loud("a"), Loud("b")], key=Loud("c"))
    print("method")
    Loud("self").method(*(Loud("a"), Loud("b")))
    print("end")


main()
