"""Every kind of recursion ends in a RecursionError, and none does before CPython's limit."""


def even(n):
    return n == 0 or odd(n - 1)


def odd(n):
    return n != 0 and even(n - 1)


def outer(n, inner_depth):
    return inner(inner_depth) if n == 0 else outer(n - 1, inner_depth) + 1


def inner(n):
    return 0 if n == 0 else inner(n - 1) + 1


def looping(n):
    if n:
        for value in looping(n - 1):
            yield value + 1
    else:
        yield 0


def delegating(n):
    if n:
        yield from delegating(n - 1)
    else:
        yield 0


def summing(n):
    return sum(summing(k) + 1 for k in [n - 1]) if n else 0


def attempt(name, action):
    try:
        print(name, action())
    except RecursionError:
        print(name, "too deep")


for depth in (950, 5000, 950):
    attempt("mutual", lambda: even(depth))
    attempt("nested", lambda: outer(depth // 2, depth // 2))
    attempt("generators", lambda: list(looping(depth)))
    attempt("delegation", lambda: list(delegating(depth)))
    attempt("expression", lambda: summing(depth // 3))
attempt("nested", lambda: outer(600, 600))
