"""`random`, with CPython's sequences."""

from typing import Any

from _intrinsics import MISSING, fresh
from _random_generator import Random

__all__ = [
    "Random",
    "betavariate",
    "choice",
    "choices",
    "expovariate",
    "gammavariate",
    "gauss",
    "getrandbits",
    "getstate",
    "lognormvariate",
    "normalvariate",
    "paretovariate",
    "randbytes",
    "randint",
    "random",
    "randrange",
    "sample",
    "seed",
    "setstate",
    "shuffle",
    "triangular",
    "uniform",
    "vonmisesvariate",
    "weibullvariate",
]

_shared = Random()


def seed(a: Any = None, version: Any = 2) -> None:
    _shared.seed(a, version)


def random() -> float:
    return _shared.random()


def getstate() -> Any:
    return _shared.getstate()


def setstate(state: Any) -> None:
    _shared.setstate(state)


def getrandbits(k: Any, /) -> int:
    return _shared.getrandbits(k)


def randbytes(n: Any) -> bytes:
    return _shared.randbytes(n)


def randrange(start: Any, stop: Any = None, step: Any = 1) -> int:
    return _shared.randrange(start, stop, step)


def randint(a: Any, b: Any) -> int:
    return _shared.randint(a, b)


def choice(seq: Any) -> Any:
    return _shared.choice(seq)


def shuffle(x: Any) -> None:
    _shared.shuffle(x)


@fresh
def sample(population: Any, k: Any, *, counts: Any = None) -> Any:
    return _shared.sample(population, k, counts=counts)


@fresh
def choices(population: Any, weights: Any = None, *, cum_weights: Any = None, k: Any = 1) -> Any:
    return _shared.choices(population, weights, cum_weights=cum_weights, k=k)


def uniform(a: Any, b: Any) -> Any:
    return _shared.uniform(a, b)


def triangular(low: Any = 0.0, high: Any = 1.0, mode: Any = None) -> Any:
    return _shared.triangular(low, high, mode)


def normalvariate(mu: Any = 0.0, sigma: Any = 1.0) -> Any:
    return _shared.normalvariate(mu, sigma)


def gauss(mu: Any = 0.0, sigma: Any = 1.0) -> Any:
    return _shared.gauss(mu, sigma)


def lognormvariate(mu: Any, sigma: Any) -> float:
    return _shared.lognormvariate(mu, sigma)


def expovariate(lambd: Any = MISSING) -> float:
    return _shared.expovariate(lambd)


def vonmisesvariate(mu: Any, kappa: Any) -> float:
    return _shared.vonmisesvariate(mu, kappa)


def gammavariate(alpha: Any, beta: Any) -> float:
    return _shared.gammavariate(alpha, beta)


def betavariate(alpha: Any, beta: Any) -> float:
    return _shared.betavariate(alpha, beta)


def paretovariate(alpha: Any) -> float:
    return _shared.paretovariate(alpha)


def weibullvariate(alpha: Any, beta: Any) -> float:
    return _shared.weibullvariate(alpha, beta)
