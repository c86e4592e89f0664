"""Functions that read attributes, globals and builtins, which their caller then changes."""

LIMIT = 3


class Base:
    kind = "base"

    def __init__(self, value):
        self.value = value

    def show(self, prefix="", *, suffix=""):
        return f"{prefix}{self.kind}:{self.value}{suffix}"

    @property
    def double(self):
        return self.value * 2

    @classmethod
    def make(cls, value):
        return cls(value)


class Child(Base):
    def show(self, *arguments, **options):
        return "child " + super().show(*arguments, **options)


class Slotted:
    __slots__ = ("value",)


def read(thing):
    return thing.value


def write(thing, value):
    thing.value = value
    thing.extra = value
    return list(getattr(thing, "__dict__", ()))


def use(thing):
    return thing.show("<", suffix=">"), thing.double, type(thing).make(1).value


def total(things):
    result = 0
    for thing in things:
        result += thing.value
    return result


def measure(items):
    count = 0
    for index in range(len(items)):
        count += min(abs(items[index]), LIMIT)
    return count, len(items), isinstance(items, list), str(count), int("12")


def classify(thing, kinds):
    return [isinstance(thing, kind) for kind in kinds]


def look_up(table, keys):
    return [(key in table, table.get(key, "none")) for key in keys]


def compare(pairs):
    return [(left == right, left in [right], left < right) for left, right in pairs]
