import collections
import collections.abc
import contextlib
import copyreg
import enum
import fractions
import importlib
import json
import random
import sys
from unittest import mock

import patched_library as m


@contextlib.contextmanager
def other_code(function, stand_in):
    original, function.__code__ = function.__code__, stand_in.__code__
    yield
    function.__code__ = original


def show(patch, name, argument):
    """Before, during and after the patch, and in a module that is imported under it."""
    before = getattr(m, name)(argument)
    with patch:
        during = getattr(m, name)(argument)
        del sys.modules["patched_library"]
        fresh = getattr(importlib.import_module("patched_library"), name)(argument)
    print(name, before, during, fresh, getattr(m, name)(argument))


show(mock.patch.object(collections.Counter, "most_common", lambda self, n: ["patched"]), "commonest", "banana")
show(mock.patch("collections._count_elements", lambda counts, _: counts.__setitem__("z", 1)), "commonest", "banana")
show(mock.patch("heapq.nlargest", return_value=["largest"]), "commonest", "banana")
show(mock.patch("heapq.heappush", list.append), "smallest", 4)
show(mock.patch.object(random.Random, "random", lambda self: 0.5), "shuffled", 1)
show(mock.patch.object(random.Random, "_randbelow", lambda self, n: 0), "shuffled", 1)
show(mock.patch("builtins.reversed", lambda _: []), "shuffled", 1)
show(mock.patch("math.sqrt", abs), "roots", 4)
show(mock.patch.object(json.JSONEncoder, "item_separator", ";"), "encoded", 2)
show(mock.patch("json._default_encoder", json.JSONEncoder(separators=(",", "="))), "encoded", 2)
show(mock.patch.dict(vars(json._default_encoder), key_separator="->"), "encoded", 2)
show(mock.patch.dict(json.dumps.__kwdefaults__, separators=("|", ":")), "encoded", 2)
show(mock.patch.object(fractions.Fraction, "__add__", fractions.Fraction.__mul__), "halves", 4)
show(other_code(fractions.Fraction.__str__, lambda _: "code"), "halves", 4)
show(mock.patch.object(enum.Enum, "__str__", lambda self: self._name_), "colours", 2)
show(mock.patch.dict(copyreg.dispatch_table, {m.Point: lambda _: (m.Point, (7,))}), "copies", 2)

print(m.sizes(2))
collections.abc.Sequence.register(m.Point)
print(m.sizes(2))
