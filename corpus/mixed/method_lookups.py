import argparse
import datetime
import pathlib
import textwrap


def noted(value):
    print("argument", value)
    return value


day = datetime.date(2024, 2, 29)
print(day.replace(day=noted(1), year=2000), day.replace(**{"day": 2}), datetime.timedelta(1, hours=2))
try:
    day.replase(noted(1))
except AttributeError as error:
    print(error)
try:
    day.year(noted(2))
except TypeError as error:
    print(error)

options = argparse.Namespace(action=datetime.date)


def swapped():
    options.action = datetime.time
    return 1


print(options.action(swapped(), 2, 3), options.action(1, 2, 3))
print(pathlib.PurePosixPath("a/b.txt").with_suffix(suffix=".md"), textwrap.dedent(" x"))
