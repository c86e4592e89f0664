from __future__ import annotations
import itertools
from dataclasses import dataclass
from typing import Union


@dataclass(eq=False)
class Var:
    bound: Term | None = None


Term = Union[Var, tuple, str]


def walk(t):
    while isinstance(t, Var) and t.bound is not None:
        t = t.bound
    return t


def occurs(v, t):
    t = walk(t)
    return t is v or isinstance(t, tuple) and any(occurs(v, part) for part in t)


def unify(a, b):
    match walk(a), walk(b):
        case x, y if x is y or isinstance(x, str) and x == y:
            pass
        case (Var() as v, t) | (t, Var() as v):
            if occurs(v, t):
                raise TypeError("infinite type")
            v.bound = t
        case tuple(xs), tuple(ys) if len(xs) == len(ys):
            list(map(unify, xs, ys))
        case x, y:
            raise TypeError(f"{show(x)} is not {show(y)}")


def show(t, names=None):
    names = {} if names is None else names
    match walk(t):
        case Var() as v:
            return names.setdefault(v, "abcdef"[len(names)])
        case ("->", a, b):
            return f"({show(a, names)} -> {show(b, names)})"
        case name:
            return name


def infer(e, env):
    match e:
        case bool() | int():
            return type(e).__name__
        case str():
            return env[e]
        case ["fn", name, body]:
            v = Var()
            return "->", v, infer(body, env | {name: v})
        case [f, x]:
            result = Var()
            unify(infer(f, env), ("->", infer(x, env), result))
            return result
        case [*init, last]:
            return infer((init, last), env)


ENV = {"add": ("->", "int", ("->", "int", "int"))}
for e in [("fn", "f", ("fn", "x", ("f", ("f", "x")))), ("add", 1, 2), ("add", True), ("fn", "x", ("x", "x")), "y"]:
    try:
        print(show(infer(e, ENV)))
    except (TypeError, KeyError) as error:
        print("error:", error)
