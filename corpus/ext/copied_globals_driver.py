"""A copy of a dict has the version of the original's keys."""

import types

import copied_globals as module

space = vars(module)
for _ in range(100):
    module.scaled(500)
print(module.scaled(500))
print(types.FunctionType(module.scaled.__code__, {**space, "SCALE": 2})(500))
saved = space.copy()
space.clear()
others = [dict.fromkeys("abcdefghijklmnop"[:size], 77) for size in range(6, 16)]
space.update(saved)
module.SCALE = 3
print(module.scaled(500))
