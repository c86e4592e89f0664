"""Seeded calls into the small modules, with empty, negative, huge and non-ASCII arguments."""
import array
import contextlib
import copy
import dataclasses
import enum
import functools
import io
import operator
import string
from collections.abc import Hashable, Iterable, Sequence, Sized
from typing import NamedTuple, cast

state = 20270102
INTS = [0, 1, -1, 2, 7, -8, 255, 2**62, -(2**63), 10**25]
TEXTS = ["", " ", "a b", "é ü", "語 x", "$a", "${b}c $$", "$", "one\ntwo\r\n", "😀"]


def pick(items):
    global state
    state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
    return items[(state >> 33) % len(items)]


def show(function, *args):
    try:
        print(repr(function(*args)))
    except Exception as error:
        print(type(error).__name__, error)


class Access(enum.IntFlag):
    READ = 1
    WRITE = 2
    RUN = 4


class Word(enum.Enum):
    EMPTY = ""
    WIDE = "語 x"


@dataclasses.dataclass(order=True, frozen=True)
class Entry:
    number: int
    text: str = ""


class Pair(NamedTuple):
    number: int
    text: str


@contextlib.contextmanager
def logged(name):
    try:
        yield name
    finally:
        print("left", repr(name))


def stacked(first, second, number):
    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.suppress(ZeroDivisionError))
        stack.callback(print, "callback", number)
        return stack.enter_context(logged(first)) + stack.enter_context(logged(second)), 1 // number


def streamed(text, position, size):
    stream = io.StringIO(text)
    stream.seek(position)
    return stream.read(size), stream.write(text), stream.tell(), stream.getvalue()


ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod, operator.truediv,
              operator.and_, operator.or_, operator.xor, operator.lt, operator.ge, operator.eq]
cached = functools.lru_cache(maxsize=3)(lambda number, text: f"{number}{text}")

for _ in range(40):
    a, b, s, t = pick(INTS), pick(INTS), pick(TEXTS), pick(TEXTS)
    show(pick(ARITHMETIC), a, b)
    show(pick([operator.neg, operator.invert, operator.abs, operator.index, operator.truth]), a)
    show(pick([operator.concat, operator.contains, operator.countOf, operator.le]), s, t)
    show(operator.getitem, s, a)
    show(operator.itemgetter(1, 0), Pair(a, s))
    show(functools.reduce, operator.add, [a, b][: pick([0, 1, 2])])
    show(functools.partial(divmod, a), b or 3)
    show(cached, pick(INTS[:3]), pick(TEXTS[:2]))
    show(string.capwords, s)
    show(lambda: string.Template(s).substitute(a=a, b=t))
    show(lambda: string.Template(s).safe_substitute(a=t))
    show(lambda: (Access(a % 8) | Access.READ, ~Access(b % 8), Access.RUN in Access(a % 8)))
    show(Word, s)
    show(lambda: (Entry(a, s) < Entry(b, t), dataclasses.replace(Entry(a), text=t), dataclasses.astuple(Entry(b, s))))
    show(lambda: (Pair(a, s)._replace(text=t), Pair(b, t)._asdict(), cast(int, s)))
    show(copy.deepcopy, {s: [a, (b, t)]})
    show(stacked, s, t, a)
    show(lambda: (array.array(pick("bBiqd"), [a % 100, b]) * pick([0, 1, 2]))[::-1].tolist())
    show(streamed, s, pick([0, 1, 9, -1]), pick([-1, 0, 2]))
    value = pick([a, s, [a], None, (s,)])
    print([isinstance(value, kind) for kind in (Hashable, Iterable, Sequence, Sized)])
print(cached.cache_info())
