import sys


class RowError(ValueError):
    def __init__(self, row, reason):
        super().__init__(f"row {row}: {reason}")
        self.row = row


def load(rows):
    good, errors = [], []
    for number, row in enumerate(rows, 1):
        try:
            try:
                name, age = row
                good.append((name.title(), int(age)))
            except ValueError as e:
                raise RowError(number, "unreadable") from e
        except Exception as e:
            e.add_note(f"while reading {row!r}")
            errors.append(e)
    if errors:
        raise ExceptionGroup("load failed", errors)
    return good


def explain(error, depth=0):
    print("  " * depth + f"{type(error).__name__}: {error}", *getattr(error, "__notes__", ()))
    for inner in getattr(error, "exceptions", None) or filter(None, [error.__cause__]):
        explain(inner, depth + 1)


print(load([("ann", "3")]))
try:
    load([("bo", "x"), ("cy",), (None, 1), ("di", 4)])
except ExceptionGroup as group:
    explain(group)
    mine, others = group.split(RowError)
    print([e.row for e in mine.exceptions], repr(others))
try:
    load([("bo", "x"), (None, 1)])
except* RowError as group:
    print("rows", len(group.exceptions))
except* AttributeError:
    print("bug", sys.exception().message)
