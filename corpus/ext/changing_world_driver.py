import abc
import builtins
import collections
import copy
from unittest import mock

import changing_world as world


def show(label, function, *arguments):
    """Often enough for every cache to fill."""
    outcomes = set()
    for _ in range(100):
        try:
            outcomes.add(repr(function(*arguments)))
        except (AttributeError, NameError, TypeError) as error:
            outcomes.add(repr((error, getattr(error, "name", None))))
    print(label, *outcomes)


def everything(label, thing):
    for function in (world.read, world.use):
        show(label, function, thing)
    show(label, world.total, [thing, world.Base(1)] * 3)


child = world.Child(2)
everything("plain", child)
everything("copied", copy.copy(child))
child.show = lambda *_, **__: "own method"
everything("shadowed", child)
del child.show, child.value
everything("deleted", child)
world.Base.value = 7
everything("class default", child)
with mock.patch.object(world.Base, "value", property(lambda self: 9, lambda self, value: None)):
    everything("property", world.Child(2))
del world.Base.value
with mock.patch.object(world.Base, "show", lambda self, *_, **__: "patched base"):
    everything("super", world.Child(2))
with mock.patch.object(world.Base, "__getattr__", lambda self, name: 11, create=True):
    everything("__getattr__", child)
with mock.patch.object(world.Base, "__getattribute__", lambda self, name: 13):
    show("__getattribute__", world.read, world.Child(2))
with mock.patch.object(world.Base, "__init__", lambda self, value: value):
    show("__init__ with a result", world.use, copy.copy(child))
child.__dict__ = {"".join(["val", "ue"]): 4.5}
everything("new dict", child)
child.__class__ = world.Base
everything("new class", child)
world.Base.show.__defaults__, world.Base.show.__kwdefaults__ = None, {"suffix": "!"}
show("defaults", world.Child(1).show)
show("defaults", world.Child(1).show, "?")

many = [type(f"Kind{number}", (world.Base,), {})(number) for number in range(100)]
show("many classes", world.total, many)
show("slot", world.read, world.Slotted())
show("slot", world.write, world.Slotted(), 1)
backwards = world.Base.__new__(world.Base)
backwards.extra = 0
show("order", world.write, world.Base(0), 1)
show("order", world.write, backwards, 1)

items = [-5, 1, 2, -2] * 3
show("builtins", world.measure, items)
world.LIMIT = 1.5
show("global", world.measure, items)
for name, stand_in in {"len": lambda _: 2, "abs": int, "min": max, "range": lambda _: [0], "int": str}.items():
    with mock.patch.dict(vars(world), {name: stand_in}):
        show(f"own {name}", world.measure, items)
real, builtins.abs = abs, lambda _: 0
show("patched abs", world.measure, items)
builtins.abs = real
del world.LIMIT
show("no global", world.measure, items)


class Marked(abc.ABC):
    pass


class Disguised:
    __class__ = property(lambda self: int)


kinds = [Marked, int, (str, (float, Marked)), collections.abc.Sized, int | None]
show("abstract", world.classify, child, kinds)
Marked.register(world.Base)
show("registered", world.classify, child, kinds)
show("disguised", world.classify, Disguised(), kinds)

keys = [1, 1.0, True, -1, -2, 2**61 - 1, 0, 2**40, "a", "é", (1, "a"), (1.0, "a"), (), ((1,),), None]
for table in ({1.0: "float", -2: "a", (True, "a"): "b", 0: "c", (): "d"}, dict.fromkeys("aé"), dict.fromkeys(keys, 1)):
    show("keys", world.look_up, table, keys)
nan = float("nan")
pairs = [((1, 2), (1, 2.0)), ((1,), (1, 0)), (("a", "é"), ("a", "ā")), ((nan,), (nan,)), (2**53 + 1, 2.0**53)]
show("comparisons", world.compare, pairs)
