import inspect
import pickle

import crossings as m


class Number(int):
    def __neg__(self):
        return "overridden" if self else self


for number in (
    0,
    -1,
    2**62 - 1,
    2**62,
    -(2**62) - 1,
    2**63,
    -(2**63),
    7**200,
    -(7**200),
    True,
    2.5,
    Number(0),
):
    print(repr(m.echo_int(number)), type(m.echo_int(number)).__name__)
for real in (0.0, -0.0, 1e308, float("inf"), float("nan"), 3, False, "text"):
    print(repr(m.echo_float(real)))
for text in (
    "",
    "a",
    "seven77",
    "longer than a word",
    "café",
    "\ufeffλ",
    "😀\0",
    "\ud800",
    b"",
    b"\xff\0ab",
    [1],
):
    print(ascii(m.echo_text(text)))
for arguments in ((True, (1, "a")), (False, (2**70, "é"), 5), (1, (1, "a")), (True, (1,)), (True, ("a", 1))):
    print(m.echo_mixed(*arguments))
print(m.total(()), m.total((1, 2, 3)), m.total(tuple(range(1000))), m.total((1.5, 2)), m.total([4]))

result = m.shapes(2)
result["shared"][0].append("both")
print(result, m.shapes(2), m.shapes(0))

print(m.scaled(1), m.scaled(1, 3), m.scaled(1, factor=5, repeat=2), m.scaled("ab", repeat=1))
print(inspect.signature(m.scaled), m.scaled.__doc__, pickle.loads(pickle.dumps(m.scaled)) is m.scaled)
for call in (lambda: m.scaled(), lambda: m.scaled(base=1), lambda: m.echo_int("x")):
    try:
        call()
    except TypeError as error:
        print(error)
