class Loud:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("  gone", self.name)

    def forget(self, other=None):
        self = None
        print("forgot")
        for _ in range(2):
            other = None
        print("forgot both")

    def keep(self, other):
        local = Loud("local")
        for _ in range(2):
            pass
        return local.name + other.name

    def size(self):
        return self.name


def rebind(value, count=2):
    for number in range(count):
        value = Loud(number)
        print("turn", number)


def delete(first, /, second, *, third=None):
    del second
    print("deleted second")
    del third
    for _ in range(2):
        print("and then")


def order(first, second):
    local = Loud("local")
    for _ in range(2):
        pass
    return local.name


def first_and_second(first, second):
    return first.name


def swap(first, second):
    for _ in range(2):
        first = second
        print("swapped")


def pair(first, second):
    local = Loud("local")
    for _ in range(2):
        pass
    return getattr(first, "name", first) + second.name


def discard(**named):
    for _ in range(2):
        named.clear()
        print("discarded")


def spread_many():
    collect(*map(Loud, range(70)), key=Loud("c"))


def collect(*rest, **named):
    rest = None
    print("no rest")
    for _ in range(2):
        named = None
    print("no named")


def capture(value):
    def clear():
        nonlocal value
        value = None

    clear()
    print("cleared")


def first_of(pair, other):
    return pair[0]


def fail(value):
    local = Loud("local")
    for _ in range(2):
        value = None
    raise ValueError(local.name)


def drive(make, interpreted):
    rebind(make("a"))
    delete(make("a"), third=make("c"), second=make("b"))
    order(make("a"), make("b"))
    order(second=make("b"), first=make("a"))
    collect(make("a"), make("b"), key=make("c"))
    capture(make("a"))
    print(first_of((1, make("a")), make("b")))
    make("a").forget(make("b"))
    print(make("a").keep(make("b")), make("c").size())
    [make("a").forget][0](make("b"))
    interpreted(make("a"), make("b"))
    interpreted(make("a"), second=make("b"))
    interpreted(*[make("a")], **{"second": make("b")})
    interpreted(*[make("a"), make("b")])
    for wrong in (lambda: order(make("a")), lambda: order(make("a"), third=make("b")), lambda: fail(make("a"))):
        try:
            wrong()
        except (TypeError, ValueError) as error:
            print(error)
        print("handled")
