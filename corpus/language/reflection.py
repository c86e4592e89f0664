"""Computed attribute names, `__dict__`, `vars` and `__subclasses__`."""

def t(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)

import copy
from abc import ABC
from collections import namedtuple
from dataclasses import dataclass, fields
from enum import Enum
from functools import cached_property
from types import SimpleNamespace

class Shell:
    prompt = "$"
    def __init__(self): self.do_field = lambda: "field"
    def do_go(self): return "go"
    @property
    def do_broken(self): return self.nothing
    @classmethod
    def do_make(cls): return cls.__name__
    def run(self, verb):
        return getattr(self, "do_" + verb)(), hasattr(self, f"do_{verb}"), hasattr(self, "do_%s_" % verb)
class Wider(Shell):
    def do_more(self): return "more"
Shell.do_late = lambda self: "late"
for shell in Shell(), Wider():
    for verb in "go field broken make more late".split():
        t(lambda: shell.run(verb), lambda: getattr(shell, "do_{}".format(verb), None) is None)
for name in "prompt", "absent":
    t(lambda: getattr(Wider, name), lambda: getattr(None, name, 0))
t(lambda: getattr(Shell(), 1))

Point = namedtuple("Point", "x y")
class Colour(Enum):
    RED = 1
    BLUE = 2
@dataclass(frozen=True)
class Frozen:
    a: int
    b: str = "b"
t(lambda: [getattr(Point(1, 2.5), name) for name in Point._fields], lambda: [getattr(Colour, name.upper(), None) for name in ("red", "pink")])
t(lambda: [getattr(Colour.RED, name) for name in ("name", "value")], lambda: [getattr(Frozen(1), it.name) for it in fields(Frozen)], lambda: vars(Frozen(2)))
t(lambda: [setattr(Frozen(1), name, 0) for name in "ab"])

class Bag(ABC):
    kind = "bag"
    def __init__(self, **items):
        self.first = 0
        for name, item in items.items(): setattr(self, name, item)
    def show(self): return "method"
    @property
    def doubled(self): return self.first * 2
    @doubled.setter
    def doubled(self, value): self.first = value // 2
    @cached_property
    def cached(self): return [self.first]
bag = Bag(z=[1], doubled=8, kind="own")
t(lambda: vars(bag), lambda: (bag.z, bag.kind, bag.cached, bag.show()), lambda: bag.absent, lambda: bag.__dict__ is vars(bag))
del bag.first
bag.first = 1.5
bag.__dict__.update(show=lambda: "own", doubled="hidden")
t(lambda: list(vars(bag)), lambda: (bag.show(), bag.doubled))
for name in "show", "show", "kind", "doubled":
    t(lambda: delattr(bag, name))
bag.me = bag
shallow, deep = copy.copy(bag), copy.deepcopy(bag)
shallow.extra = 1
t(lambda: (bag.kind, hasattr(bag, "extra"), shallow.z is bag.z, deep.z is bag.z, deep.z, deep.me is deep, list(vars(deep))))

class Shared:
    state = {}
    def __init__(self): self.__dict__ = self.state
class Dotted(dict):
    def __init__(self, **items):
        super().__init__(items)
        self.__dict__ = self
Shared().level = 3
dotted = Dotted(a=1); dotted.b = 2
t(lambda: (Shared().level, Shared.state, dotted, dotted.a))

class Slotted:
    __slots__ = ("a", "b")
    fixed = 1
class Loose(Slotted): pass
for target in Slotted(), Loose():
    for name in "a", "c", "fixed":
        t(lambda: setattr(target, name, 5), lambda: getattr(target, name))
    t(lambda: vars(target))

class Proxy:
    def __init__(self, target): object.__setattr__(self, "target", target)
    def __getattr__(self, name): return getattr(self.target, name)
    def __setattr__(self, name, value): print("set", name); super().__setattr__(name, value)
    @property
    def prompt(self): raise AttributeError("left to the hook")
proxy = Proxy(Shell())
for name in "prompt", "other":
    t(lambda: getattr(proxy, name), lambda: hasattr(proxy, name))
for name in ["other"]: setattr(proxy, name, None)
t(lambda: (proxy.prompt, proxy.other))

space = SimpleNamespace(b=1, a=[2]); space.me = space
t(lambda: space, lambda: SimpleNamespace(**{"x": 1}) == SimpleNamespace(x=1), lambda: copy.copy(space).a)

class Root: pass
t(Root.__subclasses__)
class Left(Root): pass
class Leaf(Left): pass
class Right(Root): pass
t(lambda: [cls().__class__.__name__ for cls in Root.__subclasses__()], Left.__subclasses__)

class Mortal:
    def __init__(self, name): self.name = name
    def __del__(self): print("del", self.name)
def lives():
    holder = Root()
    for name in "ba": setattr(holder, name, Mortal(name))
    holder.b = None
    print("end")
lives()
