"""A small Scheme."""
import math
import operator as op
from functools import reduce


class Symbol(str):
    pass


class Env(dict):
    def __init__(self, names=(), values=(), outer=None):
        self.update(zip(names, values))
        self.outer = outer

    def find(self, name):
        if name in self:
            return self
        if self.outer is None:
            raise NameError(name)
        return self.outer.find(name)


def read(tokens):
    token = tokens.pop(0)
    if token == "(":
        items = []
        while tokens[0] != ")":
            items.append(read(tokens))
        tokens.pop(0)
        return items
    try:
        return int(token)
    except ValueError:
        try:
            return float(token)
        except ValueError:
            return Symbol(token)


top = Env()
top.update({
    "+": lambda *xs: sum(xs), "*": lambda *xs: reduce(op.mul, xs, 1), "-": op.sub, "/": op.truediv,
    "<": op.lt, "=": op.eq, "car": lambda x: x[0], "cdr": lambda x: x[1:], "cons": lambda x, y: [x] + y,
    "list": lambda *x: list(x), "map": lambda f, x: list(map(f, x)), "abs": abs, "max": max, "len": len,
    "sqrt": math.sqrt, "pi": math.pi, "null?": lambda x: x == [], "apply": lambda f, x: f(*x),
})


def evaluate(x, env=top):
    if isinstance(x, Symbol):
        return env.find(x)[x]
    if not isinstance(x, list):
        return x
    head, *args = x
    if head == "quote":
        return args[0]
    if head == "if":
        return evaluate(args[1] if evaluate(args[0], env) else args[2], env)
    if head == "define":
        env[args[0]] = evaluate(args[1], env)
        return None
    if head == "lambda":
        return lambda *values: evaluate(args[1], Env(args[0], values, env))
    return evaluate(head, env)(*[evaluate(a, env) for a in args])


def show(x):
    return "(" + " ".join(map(show, x)) + ")" if isinstance(x, list) else str(x)


for source in ["(define fact (lambda (n) (if (< n 2) 1 (* n (fact (- n 1))))))", "(fact 25)",
               "(map fact (list 1 2 3))", "(cons (sqrt 2) (quote (a b)))", "(apply max (list 1 pi))", "(car 1)", "zed"]:
    try:
        print(show(evaluate(read(source.replace("(", " ( ").replace(")", " ) ").split()))))
    except Exception as e:
        print("error:", repr(e))
