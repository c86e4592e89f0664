"""Library functions on arguments of a kind that they seldom get."""

import array
import copy
import functools
import heapq
import io
import itertools
import json
import operator
import random
import statistics
import sys
import textwrap
import types
from collections import Counter, OrderedDict, deque


def attempt(action):
    try:
        print(ascii(action()))
    except BaseException as error:
        print(type(error).__name__, ascii(error.args))


class Outer:
    class Inner:
        __hash__ = None


class Name(str):
    pass


def count(is_whole):
    return 3 if is_whole else 2.5


attempt(lambda: len(itertools.tee("ab", count(len(sys.argv) > 0))))
attempt(lambda: list(itertools.permutations("abc", count(len(sys.argv) > 0))))
attempt(lambda: itertools.permutations(None, 1.5))

for key in (None, (), (1,), (1, 2), "a"):
    attempt(lambda: OrderedDict().pop(key))
    attempt(lambda: OrderedDict({0: 0}).move_to_end(key))
attempt(lambda: OrderedDict().setdefault([]))
attempt(lambda: sys.exit(SystemExit(3)))

# Newer messages name a class with its module.
attempt(lambda: {Counter(): 1})
attempt(lambda: {Outer.Inner()})
attempt(lambda: complex(Counter()))
attempt(lambda: "%c" % Outer.Inner())
attempt(lambda: str(b"", Counter()))
attempt(lambda: str(b"", None))
attempt(lambda: str(b"", encoding=None))
attempt(lambda: str(b"\xff", "ascii", errors="replace"))
attempt(lambda: complex(real="1"))
attempt(lambda: complex(imag=2))

attempt(lambda: "a".encode("utf-8", "strict\0"))
attempt(lambda: b"a".decode("a\0"))
attempt(lambda: open("a", "r\0"))
attempt(lambda: "a".find(None, 1.5))
attempt(lambda: sys.intern(Name("a")))
attempt(lambda: type(iter(Name("a"))).__name__)

digits = array.array("b", b"12")
attempt(lambda: (int(digits), float(digits), str(digits, "ascii"), b"0" + digits, b"-".join([digits, b"3"])))
attempt(lambda: (bytearray(b"12") == digits, bytearray(b"2") > digits, b"12" == digits))
attempt(lambda: (b"012".find(digits), b"123".startswith(digits), b"%s" % digits))
attempt(lambda: b"a b".partition(bytearray(b" ")))
attempt(lambda: array.array(None))
attempt(lambda: io.BytesIO(b"ab").readinto([0]))
attempt(lambda: io.BytesIO(b"ab").readlines(1.5))
attempt(lambda: io.BytesIO(b"ab").truncate(1.5))

attempt(lambda: "a" % deque())
attempt(lambda: types.MappingProxyType(deque()))
attempt(lambda: sum(None, ""))
attempt(lambda: operator.countOf(1, 1))
attempt(lambda: Counter("aab").most_common(1.0))
attempt(lambda: Counter("aab").most_common(2.5))
attempt(lambda: heapq.nlargest("a", iter([1])))
attempt(lambda: random.triangular(2, 2, "a"))
attempt(lambda: statistics.variance(["a"]))
attempt(lambda: textwrap.dedent(None))
attempt(lambda: textwrap.indent("a", 1))
attempt(lambda: textwrap.shorten(None, 1))
attempt(lambda: json.dumps("a", indent=1.5))
attempt(lambda: json.dump(b"", None))
attempt(lambda: json.JSONDecoder().raw_decode(None))
attempt(lambda: copy.copy(json))
attempt(lambda: copy.deepcopy(json))

attempt(lambda: functools.cache(1))
attempt(lambda: functools.lru_cache(count, None))
attempt(lambda: functools.lru_cache().__name__)
attempt(lambda: functools.partialmethod(1))
attempt(lambda: functools.singledispatchmethod(1))
attempt(lambda: functools.cache(functools.partial(pow, 2))(3))
