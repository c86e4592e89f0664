import json
from copy import deepcopy
from functools import reduce
from operator import getitem

OLD = {"id": 7, "items": [{"sku": "a", "n": 1}, {"sku": "b", "n": 2.0}], "note": None, "flags": {"gift": False}}
NEW = json.loads("""{"id": 7.0, "items": [{"sku": "a", "n": 3}], "flags": {"gift": 0, "rush": true}, "total": 1e2}""",
                 object_pairs_hook=dict, parse_float=lambda s: round(float(s), 1))


def diff(a, b, *path):
    match a, b:
        case dict(), dict():
            for key in {**a, **b}:
                if key not in b:
                    yield {"op": "remove", "path": [*path, key]}
                elif key not in a:
                    yield {"op": "add", "path": [*path, key], "value": b[key]}
                else:
                    yield from diff(a[key], b[key], *path, key)
        case [*xs], [*ys]:
            yield from diff(dict(enumerate(xs)), dict(enumerate(ys)), *path)
        case _ if (type(a), a) != (type(b), b):
            yield dict(op="replace", path=list(path), value=b, was=a)


def patched(document, changes):
    document = deepcopy(document)
    for change in changes:
        match change:
            case {"op": "remove", "path": [*parents, last]}:
                del reduce(getitem, parents, document)[last]
            case {"op": "add" | "replace", "path": [*parents, last], "value": value, **others}:
                parent = reduce(getitem, parents, document)
                assert not others or parent[last] is others["was"] or parent[last] == others["was"]
                parent[last] = value
            case {"op": op}:
                raise NotImplementedError(op)
    return document


changes = [*diff(OLD, NEW)]
for change in changes:
    print("{op:<8}/{0:<14}".format("/".join(map(str, change["path"])), **change), json.dumps(change.get("value", ...), default=str))
print(patched(OLD, changes) == NEW, OLD != NEW, patched(OLD, changes))
