"""When the values that a statement is still working on die."""


class Noisy:
    def __init__(self, name, *others):
        self.name = name
        if len(others) > 2:
            raise ValueError(name)

    def __del__(self):
        print(" ", self.name, end="")

    def __add__(self, other):
        print("  add", end="")
        return 1

    def __sub__(self, other):
        return NotImplemented

    def __lt__(self, other):
        return True

    def __contains__(self, other):
        return True

    def __getitem__(self, index):
        return 1

    def __setitem__(self, index, value):
        pass

    def __delitem__(self, index):
        pass

    def __call__(self, first, second):
        del first
        print("  called", end="")

    def method(self, first, second):
        del first
        print("  method", end="")

    @property
    def sink(self):
        return 1

    @sink.setter
    def sink(self, value):
        pass


def a():
    return Noisy("a")


def b():
    return Noisy("b")


def c():
    return Noisy("c")


def fail(*held):
    local = Noisy("local")
    raise KeyError(local.name)


def drops(first, second):
    del first
    print("  drops", end="")


def set_item():
    a()[b()] = c()


def delete_item():
    del a()[b()]


def set_attribute():
    a().sink = b()


def add_in_place():
    a()[b()] += fail()


def raise_with_arguments():
    local = c()
    error = ValueError(a(), local.name)
    error.extra = b()
    try:
        raise error
    finally:
        del error


def raise_in_handler():
    try:
        fail(a())
    except KeyError:
        fail(b())


def raise_from():
    try:
        fail(a())
    except KeyError:
        raise ValueError(b()) from TypeError(c())


def absent_in_frame():
    local = b()
    return a().absent, local


def unbound():
    if not a:
        late = 1
    return [a(), b(), late]


CASES = {
    "add": lambda: a() + b(),
    "failed operator": lambda: (c(), a() - b()),
    "compare": lambda: a() < b(),
    "equal": lambda: a() == b(),
    "is": lambda: a() is b(),
    "in": lambda: a() in b(),
    "item": lambda: a()[b()],
    "slice": lambda: a()[b() : c()],
    "set item": set_item,
    "delete item": delete_item,
    "set attribute": set_attribute,
    "in place": add_in_place,
    "function": lambda: drops(a(), b()),
    "method": lambda: a().method(b(), c()),
    "callable": lambda: a()(b(), c()),
    "builtin": lambda: isinstance(a(), (int, type(b()))),
    "builtin of two": lambda: max(a(), b(), key=callable).name,
    "failed builtin": lambda: divmod(a(), b()),
    "class": lambda: Noisy("made", a(), b()).name,
    "failed class": lambda: Noisy("made", a(), b(), c()),
    "arguments": lambda: print(a(), b(), fail(c())),
    "receiver": lambda: a().method(b(), fail()),
    "display": lambda: [a(), (b(), {1: c(), 2: fail()})],
    "comprehension": lambda: [x.name + fail() for x in [a(), b()]],
    "absent": lambda: (b(), a().absent),
    "absent method": lambda: a().absent(b()),
    "absent in frame": absent_in_frame,
    "getattr": lambda: getattr(a(), "absent"),
    "hasattr": lambda: hasattr(a(), "absent"),
    "undefined": lambda: (a(), b(), undefined),
    "unbound": unbound,
    "arguments of an exception": raise_with_arguments,
    "context": raise_in_handler,
    "cause": raise_from,
}

for title, case in CASES.items():
    print(title, end=":")
    try:
        case()
    except Exception as error:
        print(" ", type(error).__name__, end="")
    print()
