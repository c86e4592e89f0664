class Logged:
    def __init__(self, target):
        object.__setattr__(self, "_target", target)
        object.__setattr__(self, "calls", [])

    def __getattr__(self, name):
        attr = getattr(self._target, name)
        if not callable(attr):
            return attr

        def call(*a):
            self.calls.append((name, a))
            return attr(*a)

        return call

    def __len__(self):
        return len(self._target)


p = Logged([])
p.append(3)
p.extend((1, 2))
p.sort()
print(p.calls, len(p), p.index(3), hasattr(p, "nope"))


class AttrDict(dict):
    __getattr__ = dict.__getitem__

    def __setattr__(self, k, v):
        self[k] = v


d = AttrDict(a=1)
d.b = 2
print(d, d.a + d.b)


class Singleton:
    _inst = None

    def __new__(cls, *a):
        if cls._inst is None:
            cls._inst = super().__new__(cls)
        return cls._inst


print(Singleton() is Singleton(1))
for method in ("upper", "title", "swapcase"):
    print(getattr("hello World", method)())
