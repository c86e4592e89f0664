from collections import ChainMap
from contextlib import AbstractContextManager, ContextDecorator, closing, nullcontext
from copy import copy

DELETED = object()


class Rollback(Exception):
    pass


class Store(AbstractContextManager):
    def __init__(self, **initial):
        self.layers = ChainMap(initial)

    def __enter__(self):
        self.layers = self.layers.new_child()
        return super().__enter__()

    def __exit__(self, kind, *_):
        changes, self.layers = self.layers.maps[0], self.layers.parents
        if not kind:
            self.layers |= changes
        return kind is Rollback

    def __getitem__(self, key):
        if (value := self.layers.get(key, DELETED)) is DELETED:
            raise KeyError(key)
        return value

    def __setitem__(self, key, value):
        self.layers[key] = value

    def __delitem__(self, key):
        self[key], self[key] = self[key], DELETED

    def keys(self):
        return sorted(k for k, v in self.layers.items() if v is not DELETED)

    def close(self):
        print("closed with", dict(self))


class traced(ContextDecorator):
    depth = 0

    def __enter__(self):
        traced.depth += 1

    def __exit__(self, *error):
        print("  " * traced.depth + "leave", error[1])
        traced.depth -= 1


@traced()
def transfer(store, source, target, amount, *, atomic=True):
    with (store if atomic else nullcontext(store)) as s:
        s[target] += amount
        s[source] -= amount
        if s[source] < 0:
            raise Rollback(source)


with closing(Store(a=10, b=0.5, log=[])) as store:
    transfer(store, "a", "b", 4)
    transfer(store, "a", "b", 40)
    try:
        transfer(store, "z", "b", 1, atomic=False)
    except KeyError as e:
        store["log"] = copy(store["log"]) + [e]
    with store:
        del store["a"]
        print({**store})
