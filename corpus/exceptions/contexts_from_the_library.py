"""CPython's library raises these errors while it handles others."""

import contextlib
import dataclasses
import json
import random
import statistics
from collections import ChainMap


def chain(error):
    if error is None:
        return "-"
    return f"{error!r} {error.__suppress_context__} < {chain(error.__context__)}"


def attempt(action):
    try:
        action()
    except Exception as error:
        print(chain(error))
    try:
        raise LookupError("outer")
    except LookupError:
        try:
            action()
        except Exception as error:
            print(chain(error))


@contextlib.contextmanager
def never():
    return
    yield


attempt(lambda: never().__enter__())
attempt(lambda: json.loads("[1, x]"))
attempt(lambda: json.loads("[1 2]"))
attempt(lambda: ChainMap({1: 2}).pop(3))
attempt(lambda: ChainMap({}, {1: 2}).popitem())
attempt(lambda: statistics.mode([]))
attempt(lambda: statistics.fmean(None))
attempt(lambda: random.choices("ab", 2))
attempt(lambda: dataclasses.fields(1))
