"""Variables die in the order in which CPython first emits code for them."""


class N:
    def __init__(s, n):
        s.n = n

    def __del__(s):
        print(s.n, end=" ")


def early_return():
    try:
        if len(__name__) < 2:
            return
        x = N("x")
    finally:
        y = N("y")


def early_break():
    for i in "a":
        try:
            if len(__name__) < 2:
                break
            x = N("x")
        finally:
            y = N("y")


def else_first():
    try:
        pass
    except KeyError:
        x = N("x")
    else:
        y = N("y")
    x = N("x")


def in_condition():
    while len(__name__) > 1 and (x := N("x")):
        y = N("y")
        break


def dead_code():
    if 0:
        y = 1
    x = N("x")
    y = N("y")


def inner_loop():
    for i in "a":
        try:
            for j in "b":
                if len(__name__) < 2:
                    break
            x = N("x")
        finally:
            y = N("y")


def after_returned_value():
    try:
        try:
            pass
        finally:
            pass
        if len(__name__) < 2:
            return [z]
        x = N("x")
    finally:
        y = N("y")
    z = N("z")


def comprehension():
    [x for x in "a"]
    y = N("y")
    x = N("x")


def nested():
    try:
        try:
            pass
        except KeyError:
            p = N("p")
            return
        else:
            q = N("q")
            if len(__name__) < 2:
                return
        finally:
            r = N("r")
        p = N("p")
    finally:
        s = N("s")


def other_scopes():
    class C:
        x = 1

    f = lambda x: x
    list(x for x in "a")
    x: int
    y = N("y")
    x = N("x")


def star():
    try:
        pass
    except* KeyError:
        x = N("x")
    else:
        y = N("y")
    x = N("x")


def patterns():
    match [N("a"), N("b"), N("c")]:
        case [0, z, y]:
            pass
        case [y, *x, z]:
            pass


def expressions():
    w = (x := N("x")) if (y := N("y")) else 0
    d = {(p := N("p")): (q := N("q")) for _ in "a"}


def inner_function():
    while len(__name__) > 1:
        try:

            def inner():
                return

            x = N("x")
        finally:
            y = N("y")
        break


for case in (
    early_return,
    early_break,
    else_first,
    in_condition,
    dead_code,
    inner_loop,
    after_returned_value,
    comprehension,
    nested,
    other_scopes,
    star,
    patterns,
    expressions,
    inner_function,
):
    case()
    print()
