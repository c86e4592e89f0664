"""Functions whose frames, depth and lifetimes their caller looks at."""

import sys
import warnings


def deprecated():
    warnings.warn("old", DeprecationWarning, stacklevel=2)


def calls_deprecated():
    deprecated()


def inspects(first, *rest, key=1):
    total = 0
    for item in range(first):
        total += item * 1000
    frame = sys._getframe()
    return frame.f_code.co_name, frame.f_lineno, frame.f_back.f_code.co_name, total, sorted(locals())


def fails(depth, note):
    kept = [depth]
    if depth:
        try:
            return fails(depth - 1, note)
        finally:
            kept.append("finally")
    return {}[note]


def depth(levels, again=None):
    return 0 if levels == 0 else 1 + (again or depth)(levels - 1)


def nested(levels):
    if levels:
        yield from nested(levels - 1)
    yield levels


def collects(log):
    try:
        while True:
            log.append(max((yield len(log)), (yield "second")))
    except KeyError:
        log.insert(0, (yield "caught"))
        yield "done"


def lets_go(argument, log):
    argument = None
    log.append("after")


def passes_on(make, log):
    lets_go(make(), log)


def spin(check):
    try:
        while True:
            check()
    finally:
        check("finally")


def unpack(value):
    first, (second, *others) = value
    with first as entered:
        return entered(*second, **others[0])


def builds(count):
    text = ""
    for index in range(count):
        text += str(index % 10)
    return len(text), text[-3:]
