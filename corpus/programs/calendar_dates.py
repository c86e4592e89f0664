from functools import cached_property, singledispatch


class Date:
    _LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
    _STARTS = [0]
    for _n in _LENGTHS:
        _STARTS.append(_STARTS[-1] + _n)
    MONTHS = dict(enumerate("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(), 1))
    _pool = {}

    def __new__(cls, *ymd):
        if ymd not in cls._pool:
            cls._pool[ymd] = self = object.__new__(cls)
            self.y, self.m, self.d = ymd
        return cls._pool[ymd]

    @cached_property
    def ordinal(self):
        y = self.y - (self.m <= 2)
        return 365 * (self.y - 1) + y // 4 - y // 100 + y // 400 + Date._STARTS[self.m - 1] + self.d

    def __index__(self):
        return self.ordinal

    def __sub__(self, other):
        return int(self) - int(other)

    def __iter__(self):
        return iter((self.y, self.m, self.d))

    def __format__(self, spec):
        for code, text in {"%Y": str(self.y), "%b": self.MONTHS[self.m], "%d": str(self.d).zfill(2)}.items():
            spec = spec.replace(code, text)
        return spec or "%04d-%02d-%02d" % tuple(self)


@singledispatch
def to_date(value):
    raise NotImplementedError(f"cannot read {type(value)}")


@to_date.register
def _(value: str):
    return Date(*map(int, value.split("-")))


@to_date.register(tuple)
@to_date.register(list)
def _(value):
    return Date(*value)


first, last = to_date("2024-02-01"), to_date([2024, 3, 1])
print(f"{first:%b %Y}".center(20).rstrip(), first is to_date((2024, 2, 1)), f"{last}")
cells = ["  "] * ((first.ordinal - 1) % 7) + [f"{n - first.ordinal + 1:2}" for n in range(first, last)]
for week in zip(*[iter(cells + [""] * 6)] * 7):
    print(" ".join(week).rstrip())
try:
    to_date(3.5)
except NotImplementedError as e:
    print(e, last - first)
