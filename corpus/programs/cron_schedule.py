from itertools import count, islice

FIELDS = [("minute", 0, 59), ("hour", 0, 23), ("weekday", 0, 6)]
DAYS = "mon tue wed thu fri sat sun".split()


class Cron:
    def __init__(self, text):
        for part, (name, lo, hi) in zip(text.split(), FIELDS, strict=True):
            setattr(self, name, self.expand(part, lo, hi))

    @staticmethod
    def expand(part, lo, hi):
        values = set()
        for item in part.split(","):
            item, step = item.split("/") if "/" in item else (item, 1)
            match item.split("-"):
                case ["*"]:
                    a, b = lo, hi
                case [one]:
                    a = b = int(one)
                case [a, b]:
                    a, b = int(a), int(b)
            if not lo <= a <= b <= hi:
                raise ValueError(f"{item!r} outside {lo}..{hi}")
            values.update(range(a, b + 1, int(step)))
        return values

    def __iter__(self):
        for t in count():
            h, m = divmod(t, 60)
            d, h = divmod(h, 24)
            if m in self.minute and h in self.hour and d % 7 in self.weekday:
                yield f"{DAYS[d % 7].title()} {h:02}:{m:02}"


for spec in ["*/20 9-10 2", "0,30 23 5-6", "61 * *", "* *"]:
    try:
        print(spec.ljust(14), list(islice(Cron(spec), 5)))
    except ValueError as e:
        print(spec.ljust(14), "error:", e)
