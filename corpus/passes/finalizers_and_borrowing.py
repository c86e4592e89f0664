"""Optimisation neither moves the moment of a finaliser nor hides what it does."""

deaths = 0
last = "nothing has died so far"


class Noisy:
    def __init__(self, name):
        self.name = name
        self.parts = [name * 3]

    def __del__(self):
        global deaths, last
        deaths += 1
        last = "the last to die was " + self.name
        print("del", self.name)


class Holder:
    def __init__(self, item):
        self.item = item


def report(value):
    print("report", value)
    return value


def drops_argument(item):
    print("has", item.name)
    del item
    print("dropped")


def ignores_argument(item):
    local = Noisy("local")
    print("ignoring")


def reads_around():
    item = Noisy("around")
    before, text = deaths, last
    item = None
    print(before, deaths, text, last)


def temporaries():
    report(Noisy("field").name)
    report(Noisy("nested").parts[0])
    report(Holder(Noisy("held")).item.name)
    report(len([Noisy("listed")]))


def rebinding():
    for k in range(3):
        item = Noisy(f"round {k}")
        print("made", k)
    holder = Holder(item)
    item = None
    print("still held")
    holder.item = Noisy("second")
    print("replaced")


def generator():
    item = Noisy("in generator")
    yield 1
    yield 2


def abandons():
    for value in generator():
        print("got", value)
        break
    print("after loop")


for _ in range(2):
    drops_argument(Noisy("argument"))
    ignores_argument(Noisy("ignored"))
    reads_around()
    temporaries()
    rebinding()
    abandons()
print(deaths)
