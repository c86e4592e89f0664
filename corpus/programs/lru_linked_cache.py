from collections import OrderedDict

PREV, NEXT, KEY, VALUE = range(4)


class Ring:
    def __init__(self, capacity):
        self.capacity, self.links = capacity, {}
        self.root = root = []
        root[:] = [root, root, None, None]

    def touch(self, key, make):
        link = self.links.pop(key, None)
        if link:
            link[PREV][NEXT], link[NEXT][PREV] = link[NEXT], link[PREV]
        elif len(self.links) == self.capacity:
            _, after, old, _ = self.root[NEXT]
            self.root[NEXT], after[PREV] = after, self.root
            del self.links[old]
        last = self.root[PREV]
        last[NEXT] = self.root[PREV] = self.links[key] = [last, self.root, key, link[VALUE] if link else make(key)]
        return self.links[key][VALUE]


class Recent(OrderedDict):
    def __init__(self, capacity):
        super().__init__()
        self.capacity = capacity

    def touch(self, key, make):
        if key not in self:
            self[key] = make(key)
        self.move_to_end(key)
        while len(self) > self.capacity:
            self.popitem(last=False)
        return self[key]


class Blob:
    alive = 0

    def __init__(self, key):
        Blob.alive += 1

    def __del__(self):
        Blob.alive -= 1


for kind in Ring, Recent:
    cache = kind(3)
    for key in "abcadbea":
        cache.touch(key, Blob)
    print(kind.__name__, list(getattr(cache, "links", cache)), Blob.alive >= 3)
