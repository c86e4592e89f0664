import functools


class trace:
    level = 0

    def __init__(self, function):
        self.function = function
        functools.wraps(function)(self)

    def __get__(self, instance, owner):
        return self if instance is None else trace(self.function.__get__(instance, owner))

    def __call__(self, *args, **kwargs):
        shown = [*map(repr, args), *("%s=%r" % pair for pair in kwargs.items())]
        print("| " * trace.level + f"{self.__name__}({', '.join(shown)})")
        trace.level += 1
        try:
            return self.function(*args, **kwargs)
        finally:
            trace.level -= 1


class lazy:
    def __init__(self, compute):
        self.compute = compute

    def __get__(self, instance, owner=None):
        value = instance.__dict__[self.compute.__name__] = self.compute(instance)
        return value


def tail_calls(function):
    class Call:
        def __init__(self, *args):
            self.args = args

    def run(*args):
        result = Call(*args)
        while isinstance(result, Call):
            result = function(Call, *result.args)
        return result
    return run


@tail_calls
def triangle(again, n, total):
    return again(n - 1, total + n) if n else total


class Towers:
    def __init__(self, discs):
        self.discs = discs

    @trace
    def solve(self, n, source="A", target="C"):
        if not n:
            return []
        spare, = set("ABC") - {source, target}
        return self.solve(n - 1, source, target=spare) + [source + target] + self.solve(n - 1, spare, target)

    @lazy
    def moves(self):
        return self.solve(self.discs)


towers = Towers(2)
print(towers.moves, len(towers.moves), vars(towers), triangle(50000, 0))
