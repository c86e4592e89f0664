import importlib
import marshal
import types

import busy_body as body

for _ in range(2):
    print(body.total, body.index, body.mean, body.huge, body.seen, body.has_own_locals, body.name, body.message)
    print(hasattr(body, "id"), body.floor(2.5), body.__annotations__, body.caught[0].lineno)
    print([name for name in vars(body) if "input" in name or "pycc" in name])
    before = body.count(1000)
    print(before, body.count(1000), before)
    del body.abs
    importlib.reload(body)


def travelled(function):
    return types.FunctionType(marshal.loads(marshal.dumps(function.__code__)), vars(body))


print(travelled(body.make_class)()().twice(4))
print(body.others({"size": 3, "kind": "ab"}), body.others({"size": 3, "kind": (1, 2)}))
print(travelled(body.triangle)(10), travelled(body.others)({"kind": (1, 2)}))
