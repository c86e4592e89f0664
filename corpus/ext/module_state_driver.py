import random
import time

import module_state as m


def call(function, *arguments):
    # An entry rests after a call that was too short to repay the exchange.
    time.sleep(0.05)
    return function(*arguments)


words = m.words
for count in (5, 4):
    print(call(m.tally, count) is m.bag, words is m.words, m.order[0] is m.ORIGIN)
    print(m.calls, m.latest, m.words, dict(m.groups), m.recent, list(m.order), m.raw, m.bag)

call(m.grow, 3)
print(vars(m.head).keys(), m.Node.made, m.Node.registry[3] is m.head, call(m.walk), m.head.following.value)

for count in (60, 9):
    call(m.churn, count)
    print(m.seen)

random.seed(3)
print(call(m.draw, 3), call(m.draw, 1), random.random(), m.generator.random is not None)

for size in (6, 7):
    print(call(m.memoised, size), m.digits.cache_info())
print(m.paths.cache_info())
call(m.memoised, 8)
print(m.paths(9, 2), m.paths.cache_info())
for size in (9, 3):
    m.paths.cache_clear()
    print(call(m.memoised, size))
print(m.paths.cache_info(), type(m.paths).__name__)

print(call(m.wrapped, 9), m.fibonacci.calls, m.fibonacci.__wrapped__.__defaults__)
print([cell.cell_contents for cell in m.fibonacci.__closure__ if not callable(cell.cell_contents)])

try:
    call(m.fail_midway, 9)
except IndexError as error:
    print(error, m.grid)
call(m.drop_row)
print(m.grid)

held = m.grid[-1]
call(m.drop_row)
print(held, m.grid)
m.OPERATIONS["+"], m.calls = m.OPERATIONS["*"], -10
call(m.tally, 3)
print(m.calls, m.recent)
