# native: count, triangle
from math import *
import sys
import warnings

total: int = 0
for index in range(5000):
    total += index * index % 7
mean = 0.0
values = [sqrt(each) for each in range(200)]
for value in values:
    mean += value / len(values)

huge = 1
while huge < 1 << 80:
    huge = huge * 3 + 1

for turn in range(300):
    if turn > 1000:
        id = values
    if turn == 250:
        abs = len
    if turn < 250:
        total += abs(turn - 100)

this = sys.modules[__name__]
namespace = globals()
seen = 0
for step in range(400):
    seen += this.step + namespace["step"]

makers = [lambda: step for _ in range(2)]
has_own_locals = locals() is globals()
name = sys._getframe().f_code.co_name, sys._getframe(1).f_code.co_name
del step
try:
    del step
except NameError as error:
    message = str(error), error.__traceback__.tb_lineno, error.__traceback__.tb_next
with warnings.catch_warnings(record=True) as caught:
    warnings.warn("in the body")

calls = 0


def count(limit):
    global calls
    for _ in range(limit):
        calls += 1
    return calls


def make_class():
    class Made:
        def twice(self, number):
            return 2 * number

    return Made


def others(mapping):
    match mapping:
        case {"kind": [first, _], **rest}:
            return first, rest


def triangle(limit: int):
    return sum(number for number in range(limit))
