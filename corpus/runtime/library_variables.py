"""Library functions that CPython writes in Python hold their arguments and variables as it does."""

import contextlib
import copy
import dataclasses
import functools
import heapq
import random
from collections import ChainMap, Counter, OrderedDict, UserDict, UserList, namedtuple
from collections.abc import MutableMapping, MutableSequence


class N:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("-" + self.name, end=" ")

    def __hash__(self):
        return ord(self.name)

    def __eq__(self, other):
        if self.name == "x" or other.name == "x":
            raise ValueError
        return self.name == other.name

    def __lt__(self, other):
        return self != other and self.name < other.name

    def close(self):
        raise ValueError


def each(names):
    return (N(name) for name in names)


def failing(names):
    yield from each(names)
    raise ValueError


def table(keys, values):
    return dict(zip(each(keys), each(values)))


class Fresh(MutableSequence):
    def __init__(self, names):
        self.names = list(names)

    def __len__(self):
        return len(self.names)

    def __getitem__(self, index):
        return N(self.names[index])

    def __setitem__(self, index, item):
        self.names[index] = item.name

    def __delitem__(self, index):
        del self.names[index]

    def insert(self, index, item):
        self.names.insert(index, item.name)

    def __del__(self):
        print("-fresh", end=" ")


class Names(MutableMapping):
    def __init__(self, names):
        self.names = {name: name.upper() for name in names}

    def __len__(self):
        return len(self.names)

    def __iter__(self):
        return each(list(self.names))

    def __getitem__(self, key):
        return N(self.names[key.name])

    def __setitem__(self, key, value):
        self.names[key.name] = value.name

    def __delitem__(self, key):
        del self.names[key.name]

    def __del__(self):
        print("-names", end=" ")


@dataclasses.dataclass
class Record:
    first: N
    second: N


Pair = namedtuple("Pair", "first second")


@functools.singledispatch
def dispatched(item, other):
    raise ValueError


@contextlib.contextmanager
def managing(item):
    yield N("m")
    raise ValueError


def manage(manager):
    with manager:
        print("inside", end=" ")


def stacked(last):
    with contextlib.ExitStack() as stack:
        stack.callback(len, [N("a")])
        stack.callback(last, [N("b")])
        stack.callback(len, [N("c")])


def walk(items):
    for _ in map(id, items):
        print("item", end=" ")


def attempt(name, action):
    print(name, end=": ")
    random.seed(1)
    try:
        action()
    except (ValueError, LookupError, TypeError):
        print("caught", end=" ")
    print("end")


attempt("merge", lambda: list(heapq.merge([N("a"), N("x")], [N("b"), N("c")])))
attempt("merge failing", lambda: list(heapq.merge(failing("a"), each("bc"))))
attempt("choice", lambda: random.choice([N("a"), N("b"), N("c")]))
attempt("choices", lambda: random.choices([N("a"), N("b"), N("c")], k=2))
attempt("choices weights", lambda: random.choices([N("a"), N("b")], [1]))
attempt("shuffle", lambda: random.shuffle(Fresh("abc")))
attempt("shuffle tuple", lambda: random.shuffle((N("a"), N("b"))))
attempt("copy", lambda: copy.copy(Record(N("a"), N("b"))))
attempt("_replace", lambda: Pair(N("a"), N("b"))._replace(first=N("c")))
attempt("_make", lambda: Pair._make(each("abc")))
attempt("_asdict", lambda: Pair(N("a"), N("b"))._asdict())
attempt("dispatch", lambda: dispatched(N("a"), N("b")))
attempt("closing", lambda: manage(contextlib.closing(N("a"))))
attempt("nullcontext", lambda: manage(contextlib.nullcontext(N("a"))))
attempt("manager", lambda: manage(managing(N("a"))))
attempt("stack", lambda: stacked(len))
attempt("chain get", lambda: ChainMap(table("a", "A"), table("b", "B"))[N("c")])
attempt("chain found", lambda: ChainMap(table("a", "A"), table("b", "B")).get(N("b")))
attempt("chain in", lambda: N("b") in ChainMap(table("a", "A"), table("b", "B")))
attempt("chain len", lambda: len(ChainMap(table("a", "A"), table("ab", "CB"))))
attempt("chain walk", lambda: walk(ChainMap(table("a", "A"), table("ab", "CB"))))
attempt("chain pop", lambda: ChainMap(table("a", "A")).pop(N("b")))
attempt("chain child", lambda: ChainMap(table("a", "A")).new_child(table("b", "B")))
attempt("chain or", lambda: ChainMap(table("a", "A")) | table("ab", "CB"))
attempt("user list", lambda: UserList(each("ab"))[3])
attempt("user list index", lambda: UserList(each("ab")).index(N("c")))
attempt("user list add", lambda: UserList(each("ab")) + [N("c")])
attempt("user list walk", lambda: walk(UserList(each("ab"))))
attempt("user dict", lambda: UserDict(table("ab", "AB"))[N("c")])
attempt("user dict copy", lambda: UserDict(table("ab", "AB")).copy())
attempt("user dict or", lambda: UserDict(table("ab", "AB")) | table("bc", "DC"))
attempt("sequence walk", lambda: walk(Fresh("abc")))
attempt("sequence reversed", lambda: walk(reversed(Fresh("abc"))))
attempt("sequence in", lambda: N("b") in Fresh("abc"))
attempt("sequence in failing", lambda: N("b") in Fresh("axc"))
attempt("sequence index", lambda: Fresh("abc").index(N("d")))
attempt("sequence count", lambda: Fresh("abc").count(N("b")))
attempt("sequence reverse", lambda: Fresh("abcd").reverse())
attempt("sequence extend", lambda: Fresh("a").extend(failing("bc")))
attempt("sequence remove", lambda: Fresh("abc").remove(N("b")))
attempt("sequence clear", lambda: Fresh("abc").clear())
attempt("mapping get", lambda: Names("ab").get(N("c"), N("d")))
attempt("mapping in", lambda: N("a") in Names("ab"))
attempt("mapping items", lambda: walk(Names("ab").items()))
attempt("mapping values", lambda: walk(Names("ab").values()))
attempt("mapping keys", lambda: walk(Names("ab").keys()))
attempt("mapping has item", lambda: (N("a"), N("B")) in Names("ab").items())
attempt("mapping has value", lambda: N("B") in Names("abc").values())
attempt("mapping eq", lambda: Names("ab") == Names("ac"))
attempt("mapping pop", lambda: Names("ab").pop(N("c")))
attempt("mapping popitem", lambda: Names("ab").popitem())
attempt("mapping clear", lambda: Names("ab").clear())
attempt("mapping update", lambda: Names("a").update(Names("bc"), **{}))
attempt("mapping update pairs", lambda: Names("a").update(zip(failing("bc"), each("BCD"))))
attempt("mapping setdefault", lambda: Names("a").setdefault(N("a"), N("b")))
attempt("counter", lambda: Counter(failing("aba")))
attempt("counter update", lambda: Counter(each("ab")).update(Counter(each("bc"))))
attempt("counter subtract", lambda: Counter(each("ab")).subtract(each("cba")))
attempt("counter common", lambda: Counter(each("abb")).most_common(1))
attempt("counter elements", lambda: walk(Counter(each("abb")).elements()))
attempt("deep list", lambda: copy.deepcopy([N("a"), [N("b"), N("c")], (N("d"), 1)]) and print("copied", end=" "))
attempt("deep dict", lambda: copy.deepcopy(table("ab", "AB")))
attempt("deep record", lambda: copy.deepcopy(Record(N("a"), Pair(N("b"), N("c")))))
attempt("deep ordered", lambda: copy.deepcopy(OrderedDict(table("abc", "ABC"))))
