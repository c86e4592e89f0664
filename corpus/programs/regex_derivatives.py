from functools import lru_cache, reduce


class Re:
    _made = {}

    def __new__(cls, *parts):
        key = cls, parts
        try:
            return Re._made[key]
        except KeyError:
            self = Re._made[key] = super().__new__(cls)
            self.parts = parts
            return self

    def __repr__(self):
        return type(self).__name__ + repr(self.parts).replace(",)", ")")


class Never(Re): nullable = False
class Empty(Re): nullable = True
class Char(Re): nullable = False
class Star(Re): nullable = True


class Alt(Re):
    nullable = property(lambda self: any(p.nullable for p in self.parts))


class Cat(Re):
    nullable = property(lambda self: all(p.nullable for p in self.parts))


def alt(*options):
    flat = dict.fromkeys(p for o in options for p in (o.parts if type(o) is Alt else [o]) if p is not Never())
    return Alt(*sorted(flat, key=repr)) if len(flat) > 1 else next(iter(flat), Never())


def cat(a, b):
    return Never() if Never() in (a, b) else b if a is Empty() else Cat(a, b)


RULES = {
    Char: lambda c, x: (Never, Empty)[c == x](),
    Star: lambda c, x: cat(derive(x, c), Star(x)),
    Alt: lambda c, *xs: alt(*(derive(x, c) for x in xs)),
    Cat: lambda c, a, b: alt(cat(derive(a, c), b), derive(b, c) if a.nullable else Never()),
}


@lru_cache(maxsize=None, typed=True)
def derive(r, c):
    rule = RULES.get(r.__class__)
    return rule(c, *r.parts) if rule else Never()


pattern = reduce(cat, [Star(alt(*map(Char, "ab"))), *map(Char, "abb")])
states = [pattern]
for state in states:
    for c in "ab":
        if (following := derive(state, c)) not in states:
            states.append(following)
        print(states.index(state), c, states.index(following), "*" * following.nullable)
print(pattern, [w for w in ("abb", "babb", "ab", "c") if reduce(derive, w, pattern).nullable], derive.cache_info())
