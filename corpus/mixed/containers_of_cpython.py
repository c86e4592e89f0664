"""CPython's own lists and dicts stay its own, with their identity and their changes."""
import json
import shlex
import tomllib

settings = tomllib.loads("size = 2\nnames = ['a', 'b']\n[limits]\nlow = 0.5")
names = settings["names"]
names.append("c")
more = ["d", "e"]
names += more
names[:1] = more
more.clear()
settings["grid"] = [[0] * 2 for _ in range(2)]
del settings["size"]
print(settings, names is settings["names"], names == ["d", "e", "b", "c", "d", "e"], more + names[:1])
print(dict(settings["limits"]), {**settings["limits"], "high": 1}, sorted(set(names)), "-".join(names))
print(json.dumps(settings["limits"]["low"]), [key for key in settings if key != "grid"], shlex.join(["a b", "c"]))
print([int(name, 16) for name in names], ord(names[0]))
try:
    first, second = names
except ValueError as error:
    print(error)
try:
    print({names: 1})
except TypeError as error:
    print(error)
