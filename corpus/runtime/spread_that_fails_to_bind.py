"""The tuple and the dict of a spread call outlive a failure to bind, and so order the deaths of its arguments."""


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print(self.name, end=" ")


def made(names):
    return tuple(Noisy(name) for name in names)


def named(names):
    return {name: Noisy(name) for name in names}


def fixed(a, b, /, c, d=None, *, e, f=None):
    print("ran", end=" ")


def loose(a, b=None, *rest, **others):
    print("ran", end=" ")


def attempt(function, positional, keywords):
    try:
        function(*made(positional), **named(keywords))
    except TypeError:
        print("failed", end=" ")
    print()


for function in fixed, loose:
    for positional in "", "12", "123", "12345":
        for keywords in "", "e", "ce", "ea", "fz", "efd":
            attempt(function, positional, keywords)
