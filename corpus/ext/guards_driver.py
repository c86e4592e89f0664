import importlib
import types
from unittest import mock

import guards as m

print(m.compute(5))
for patch in (
    mock.patch.object(m, "SCALE", 11),
    mock.patch.object(m, "helper", lambda value: 0),
    mock.patch.object(m, "abs", lambda value: 1, create=True),
    mock.patch("builtins.abs", lambda value: 2),
    mock.patch("math.isqrt", lambda value: 100),
    mock.patch.dict(m.WEIGHTS, b=50),
    mock.patch.object(m.Point, "unit", 3),
    mock.patch.object(m.Point, "norm", lambda self: 7),
    mock.patch.object(m.ORIGIN, "x", 9),
    mock.patch.object(m.Mode.DOUBLE, "_value_", 4),
    mock.patch.object(m.helper, "__defaults__", (5,)),
    mock.patch.dict(m.helper.__kwdefaults__, more=6),
):
    with patch:
        print(m.compute(5), end=" ")
    print(m.compute(5))

code = m.helper.__code__
m.helper.__code__ = (lambda value, extra=0, *, more=0: -value).__code__
print(m.compute(5))
m.helper.__code__ = code
print(types.FunctionType(m.compute.__code__, {**vars(m), "SCALE": 0})(5))

print(m.counts_on_a_class(2), m.Counter.calls, m.moves_a_record(2), m.MARKER, m.fills_a_table(2), m.NUMBERS)

m.SCALE = 0
print(importlib.reload(m).compute(5))
with mock.patch("math.isqrt", lambda value: 100):
    print(importlib.reload(m).compute(5))
