"""What patch releases of CPython have changed. The test compares it with the interpreter under test."""

import array
import collections
import contextlib
import dataclasses
import enum
import itertools
import json
import math
import random
import statistics
import textwrap
from collections.abc import AsyncIterator, Callable, Iterator
from fractions import Fraction
from typing import Any


class Access(enum.Flag):
    READ = 1
    WRITE = 2


@dataclasses.dataclass(frozen=True, slots=True)
class Point:
    x: int


class Counted:
    calls = 0

    def __iter__(self) -> "Counted":
        self.calls += 1
        return self

    def __next__(self) -> int:
        raise StopIteration


def entry_made_by_factory() -> int:
    def factory() -> int:
        table["key"] = 1
        return 2

    table: collections.defaultdict[str, int] = collections.defaultdict(factory)
    return table["key"]


def calls_of_iter() -> tuple[int, int]:
    eager, lazy = Counted(), Counted()
    print([each + 1 for each in eager], sum(each + 1 for each in lazy))
    return eager.calls, lazy.calls


def read_after_write() -> tuple[str, str, str]:
    with open("patched.txt", "w+") as file:
        file.write("one\ntwo\n")
        file.seek(0)
        file.write("1")
        first = file.readline()
    with open("patched.txt", "r+") as file:
        second = next(file)
        file.write("2")
        return first, second, file.read()


def bytes_among_text() -> int:
    with open("patched.txt", "w+") as file:
        file.write("a" * 5000)
        file.write("b" * 5000)
        file.buffer.write(b"!")
        file.seek(0)
        return file.read().index("!")


def closing_step_used_again() -> str:
    async def stream() -> AsyncIterator[int]:
        yield 1

    step = stream().aclose()  # type: ignore[attr-defined]
    with contextlib.suppress(KeyError):
        step.throw(KeyError)
    with contextlib.suppress(StopIteration):
        step.send(None)
    return "reused"


def cleared_while_iterated() -> None:
    table = collections.OrderedDict(a=1, b=2)
    for _ in table:
        table.clear()


def copies_of_a_copy() -> tuple[bool, int, int]:
    original, _ = itertools.tee(range(5))
    first, second = itertools.tee(original)
    next(first)
    return first is original, next(original), next(second)


def has_traceback() -> bool:
    try:
        raise ValueError
    except* ValueError as group:
        answer = group.__traceback__ is not None
    return answer


def emptied_group() -> Exception:
    members = [KeyError()]
    group = ExceptionGroup("emptied", members)
    members.clear()
    return group


def suppressed(*members: BaseException) -> None:
    with contextlib.suppress(KeyError, KeyboardInterrupt):
        raise BaseExceptionGroup("some", members)


def stubborn_manager() -> list[str]:
    events = []

    @contextlib.contextmanager
    def twice() -> Iterator[None]:
        try:
            yield
            yield
        finally:
            events.append("closed")

    manager = twice()
    with contextlib.suppress(RuntimeError), manager:
        pass
    return list(events)


def assign_to_slice(items: Any, value: Any) -> None:
    items[:] = value


def add_attribute(point: Any) -> None:
    point.y = 1


def show(attempt: Callable[[], object]) -> None:
    try:
        print(repr(attempt()))
    except BaseException as error:  # noqa: BLE001
        print(type(error).__name__, error)


COMBINED: Any = 3
WRONG: Any = 1.5
UNHASHABLE: Any = [1]
show(calls_of_iter)
show(entry_made_by_factory)
show(read_after_write)
show(bytes_among_text)
show(closing_step_used_again)
show(cleared_while_iterated)
show(copies_of_a_copy)
show(has_traceback)
show(emptied_group)
show(stubborn_manager)
show(lambda: suppressed(KeyError()))
show(lambda: suppressed(KeyError(), ValueError()))
show(lambda: suppressed(KeyboardInterrupt()))
show(lambda: assign_to_slice([1], WRONG))
show(lambda: add_attribute(Point(1)))
show(lambda: array.array("x"))
show(lambda: complex(1.5, 2) ** complex(0.3, 0.7))
show(lambda: json.dumps({1j: 1}, skipkeys=True, indent=1))
show(lambda: json.loads('"\\u1234'))
show(lambda: textwrap.wrap("abcd efghijklm", 5))
show(lambda: str.maketrans({"ab": 1}))
show(lambda: str.maketrans({WRONG: 1}))
show(lambda: int("1" * 5000))
show(lambda: (-1).to_bytes(0, signed=True))
show(lambda: iter(WRONG, 2))
show(lambda: Access(8))
show(lambda: COMBINED in Access)
show(lambda: UNHASHABLE in Access)
show(lambda: random.sample([1], 0, counts=[0]))
show(lambda: statistics.stdev([1.0, math.inf]))
show(lambda: Fraction(1, 2) ** UNHASHABLE)
show(lambda: Fraction("1.d"))
