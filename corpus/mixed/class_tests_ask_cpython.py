"""`isinstance`, `type`, `is` and `match` give CPython's answers for its objects."""
import datetime
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from numbers import Number
from urllib.parse import parse_qs, urlparse


class Mine:
    pass


def kind(value):
    match value:
        case None:
            return "none"
        case bool():
            return "bool"
        case int():
            return "int"
        case Decimal():
            return "decimal"
        case datetime.date(year=2000):
            return "millennium"
        case str():
            return "str"
        case [first, *_]:
            return f"sequence from {first}"
        case {"a": found}:
            return f"mapping with {found}"
        case _:
            return "other"


day = datetime.date(2000, 1, 2)
values = [day, day.year, day.isoformat(), datetime.time().tzinfo, Decimal(1), re.M, urlparse("a://b"), parse_qs("a=1")]
values += [datetime.timedelta(1), 3, "text", Mine()]
for value in values:
    tests = [
        isinstance(value, int),
        isinstance(value, (float, str)),
        isinstance(value, tuple),
        isinstance(value, dict),
        isinstance(value, Mine),
        isinstance(value, object),
        isinstance(value, datetime.date),
        isinstance(value, (Decimal, Mine)),
        isinstance(value, Number),
        isinstance(value, Sequence),
        isinstance(value, Mapping),
        isinstance(value, Iterable),
        isinstance(value, Hashable),
        type(value) is dict,
        type(value) is datetime.date,
    ]
    print("".join("x" if test else "." for test in tests), type(value).__name__, kind(value))

print(type(day), day.__class__.__name__, type(day) == datetime.date, type(parse_qs("")) == dict)
print(issubclass(datetime.datetime, datetime.date), issubclass(re.error, Exception), issubclass(Mine, Decimal))
print(issubclass(re.RegexFlag, int), isinstance(Decimal, type), isinstance(day, type))

names = {dict: "a dict", list: "a list", datetime.date: "a date"}
query = parse_qs("a=1")
print(names[type(query)], names[type(query["a"])], names[type(day)], type(query) in (list, dict))

pattern = re.compile("a")
found = pattern.match("a")
print(found.re is pattern, id(found.re) == id(pattern), found.re is not re.compile("b"), datetime.UTC is datetime.UTC)
nan = Decimal("NaN")
print(nan in [nan], [nan] == [nan], nan == nan)
