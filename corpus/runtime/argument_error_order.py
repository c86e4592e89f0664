"""A call that has several faults reports the one that CPython finds first."""


def named(a, *, b=None):
    pass


def unnamed(a, c=1, /, d=2):
    pass


def collecting(a, b, **others):
    pass


many = [1, 2, 3, 4]
for call in [
    lambda: named(1, 2, zz=3),
    lambda: named(1, 2, a=3),
    lambda: named(1, 2, b=3),
    lambda: named(1, 2, **{"b": 3}),
    lambda: named(1, 2, **5),
    lambda: named(1, **{"zz": 2, "a": 3}),
    lambda: named(1, **{"a": 2, "zz": 3}),
    lambda: named(*many, zz=3),
    lambda: named(*many, a=3),
    lambda: named(*many, **{"b": 3}),
    lambda: named(*many, **{"q": 3}),
    lambda: unnamed(*many, a=3),
    lambda: unnamed(1, 2, 3, 4, d=3),
    lambda: collecting(1, 2, **{"b": 3, "a": 4}),
    lambda: collecting(*many, c=1),
]:
    try:
        call()
    except TypeError as error:
        print(error)
