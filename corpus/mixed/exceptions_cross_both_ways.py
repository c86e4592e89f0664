"""An exception keeps its class, message and chain on the way from CPython, and through it."""
import csv
import datetime
import decimal
import re
import struct
import sys
from contextlib import suppress
from decimal import Decimal, localcontext


class Mine(ValueError):
    pass


def attempt(action):
    try:
        action()
    except re.error as error:
        print("pattern:", error.msg, error.pos, type(error).__module__)
    except (decimal.InvalidOperation, struct.error) as error:
        print("foreign:", repr(error), isinstance(error, ArithmeticError))
    except ZeroDivisionError as error:
        print("zero:", type(error).__name__)
    except Mine as error:
        print("mine:", error)
    except (LookupError, ValueError) as error:
        print("builtin:", type(error).__name__, error.args, type(error) is ValueError)
    except Exception as error:
        print("other:", type(error).__name__, error)
    else:
        print("no error")


def raise_mine(match):
    raise Mine(match.group())


def raise_foreign():
    raise csv.Error("made here")


def raise_class():
    raise decimal.InvalidOperation


def raise_other():
    raise Decimal(1)


attempt(lambda: re.compile("(a"))
attempt(lambda: Decimal("x"))
attempt(lambda: struct.pack("i", "x"))
attempt(lambda: Decimal(1) / 0)
attempt(lambda: 1 / 0)
attempt(lambda: datetime.date(2023, 13, 1).year)
attempt(lambda: re.match("a", "a").group(3))
attempt(lambda: re.match("a", "b").group())
attempt(lambda: datetime.date.max + 1)
attempt(lambda: datetime.date.max.missing)
attempt(lambda: len(datetime.date.max))
attempt(lambda: [*datetime.date.max])
attempt(lambda: [1][Decimal(0)])
attempt(lambda: "".join([Decimal(0)]))
attempt(lambda: re.sub("b", raise_mine, "abc"))
attempt(lambda: re.sub("b", lambda match: Decimal(match.group()), "abc"))
attempt(raise_foreign)
attempt(raise_class)
attempt(raise_other)
attempt(lambda: re.escape("fine"))

try:
    try:
        {}["key"]
    except KeyError:
        Decimal("x")
except ArithmeticError as error:
    print(repr(error.__context__), error.__cause__, sys.exc_info()[0].__name__, error.__traceback__ is not None)

try:
    try:
        re.compile("[")
    except re.error as error:
        error.add_note("noted")
        raise Mine("wrapped") from error
except Mine as error:
    print(error, "|", error.__cause__, error.__cause__.__notes__)

with suppress(decimal.InvalidOperation):
    Decimal("x")
with suppress(ValueError):
    datetime.date(0, 0, 0)

try:
    with localcontext() as context:
        context.prec = 3
        print(Decimal(1) / 3)
        raise Mine("inside")
except Mine as error:
    print(error, Decimal(1) / 3)

try:
    from re import missing
except ImportError as error:
    print(str(error).split(" (")[0])


def numbers():
    try:
        yield Decimal("1")
        yield Decimal("?")
    finally:
        print("closed")


attempt(lambda: list(numbers()))
matches = re.finditer("a", "a")
print(next(matches).span(), next(matches, "none"))
try:
    next(matches)
except StopIteration as stop:
    print("stopped", stop.value)
