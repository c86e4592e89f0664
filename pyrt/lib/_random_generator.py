"""`random.Random`. Each method draws and rounds in the order that gives CPython's results."""

from collections.abc import Sequence
from math import acos, cos, e, exp, floor, isfinite, log, pi, sin, sqrt, tau
from typing import Any

from _exceptions import raise_after
from _intrinsics import (
    INDEX_ERROR,
    MISSING,
    TYPE_ERROR,
    VALUE_ERROR,
    extern,
    fail,
    fresh,
    inherits_method,
    inline,
    is_exactly,
    isinstance,
    len,
    type_name,
    unsupported,
)
from _numbers import to_float, to_index
from _powers import real_power
from _twister import Twister
from _versions import (
    EXPOVARIATE_HAS_DEFAULT,
    RANDINT_NAMES_ITSELF,
    RANDRANGE_TAKES_WHOLE_FLOATS,
    SAMPLE_ALLOWS_ZERO_COUNTS,
    SEED_MESSAGE_BREAKS_AFTER_COLON,
)


@extern(pure=True)
def twister_text_seed(data: str) -> int: ...


_STATE_VERSION = 3
# 4 * exp(-1/2) / sqrt(2), log(4) and 1 + log(9/2).
_NORMAL_BOUND = 1.7155277699214135
_LOG_FOUR = 1.3862943611198906
_GAMMA_BOUND = 2.504077396776274


@inline
def _bound(value: Any, role: str) -> int:
    if not RANDRANGE_TAKES_WHOLE_FLOATS or hasattr(value, "__index__"):
        return to_index(value)
    whole = int(value)
    if whole != value:
        fail(VALUE_ERROR, f"non-integer {role} for randrange()")
    return whole


@fresh
def _running_totals(values: Any) -> Any:
    totals = []
    for value in values:
        totals.append(totals[-1] + value if totals else value)
    return totals


def _first_above(totals: Any, value: Any, end: int) -> int:
    start = 0
    while start < end:
        middle = (start + end) // 2
        if value < totals[middle]:
            end = middle
        else:
            start = middle + 1
    return start


class Random(Twister):
    __module__ = "random"
    __unsupported__ = "_randbelow binomialvariate __getstate__ __setstate__ __reduce__"
    VERSION = 3

    def __init__(self, x: Any = None) -> None:
        self.seed(x)
        self.gauss_next = None

    def seed(self, a: Any = None, version: Any = 2) -> None:
        if isinstance(a, (str, bytes, bytearray)):
            if version == 1 and not isinstance(a, bytearray):
                self._seed_with(_old_text_seed(a if isinstance(a, str) else a.decode("latin-1")))
            elif version == 2:
                data = a.encode() if isinstance(a, str) else a
                self._seed_with(twister_text_seed(data.decode("latin-1")))
            else:
                self._seed_with(a)
        elif a is None or isinstance(a, (int, float)):
            self._seed_with(a)
        elif SEED_MESSAGE_BREAKS_AFTER_COLON:
            fail(
                TYPE_ERROR, "The only supported seed types are:\nNone, int, float, str, bytes, and bytearray."
            )
        else:
            fail(
                TYPE_ERROR, "The only supported seed types are: None,\nint, float, str, bytes, and bytearray."
            )
        self.gauss_next = None

    def getstate(self) -> Any:
        return _STATE_VERSION, self._state(), self.gauss_next

    def setstate(self, state: Any) -> None:
        version = state[0]
        if version != 2 and version != _STATE_VERSION:
            fail(VALUE_ERROR, f"state with version {version} passed to Random.setstate() of version 3")
        _, words, self.gauss_next = state
        if version == 2:
            self._restore(tuple([item % 0x1_0000_0000 for item in words]))
        else:
            self._restore(words)

    def _below(self, limit: int) -> int:
        if inherits_method(self, "getrandbits", Twister) and not inherits_method(self, "random", Twister):
            unsupported("drawing integers from a subclass of `Random` that overrides only `random`")
        count = limit.bit_length()
        while True:
            drawn = self.getrandbits(count)
            if drawn < limit:
                return drawn

    def randbytes(self, n: Any) -> bytes:
        return self.getrandbits(n * 8).to_bytes(n, "little")

    def randrange(self, start: Any, stop: Any = None, step: Any = 1) -> int:
        first = _bound(start, "arg 1")
        if stop is None:
            if not is_exactly(step, int) or step != 1:
                fail(TYPE_ERROR, "Missing a non-None stop argument")
            if first <= 0:
                fail(VALUE_ERROR, "empty range for randrange()")
            return self._below(first)
        end, stride = _bound(stop, "stop"), _bound(step, "step")
        if stride == 0:
            fail(VALUE_ERROR, "zero step for randrange()")
        count = end - first if stride == 1 else -((first - end) // stride)
        if count > 0:
            return first + stride * self._below(count)
        if not RANDRANGE_TAKES_WHOLE_FLOATS:
            bounds = f"{start}, {stop}" if stride == 1 else f"{start}, {stop}, {step}"
            fail(VALUE_ERROR, f"empty range in randrange({bounds})")
        fail(
            VALUE_ERROR,
            "empty range for randrange()" + (f" ({first}, {end}, {count})" if stride == 1 else ""),
        )

    def randint(self, a: Any, b: Any) -> int:
        if not RANDINT_NAMES_ITSELF:
            return self.randrange(a, b + 1)
        low, high = to_index(a), to_index(b)
        if high < low:
            fail(VALUE_ERROR, f"empty range in randint({low}, {high})")
        return low + self._below(high - low + 1)

    def choice(self, seq: Any) -> Any:
        if len(seq) == 0:
            fail(INDEX_ERROR, "Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def shuffle(self, x: Any) -> None:
        for last in range(len(x) - 1, 0, -1):
            chosen = self._below(last + 1)
            x[last], x[chosen] = x[chosen], x[last]

    @fresh
    def sample(self, population: Any, k: Any, *, counts: Any = None) -> Any:
        if not isinstance(population, Sequence):
            fail(TYPE_ERROR, "Population must be a sequence.  For dicts or sets, use sorted(d).")
        size = len(population)
        if counts is None:
            if not _is_plain_sequence(population) and 0 <= k <= size and _uses_pool(size, k):
                pool = list(population)
                return [pool[at] for at in self._distinct(size, k)]
            return [population[at] for at in self._distinct(size, k)]
        totals = _running_totals(counts)
        if len(totals) != size:
            fail(VALUE_ERROR, "The number of counts does not match the population")
        total = 0 if SAMPLE_ALLOWS_ZERO_COUNTS and size == 0 else totals.pop()
        if not isinstance(total, int):
            fail(TYPE_ERROR, "Counts must be integers")
        if SAMPLE_ALLOWS_ZERO_COUNTS and total < 0:
            fail(VALUE_ERROR, "Counts must be non-negative")
        if not SAMPLE_ALLOWS_ZERO_COUNTS and total <= 0:
            fail(VALUE_ERROR, "Total of counts must be greater than zero")
        return [population[_first_above(totals, at, len(totals))] for at in self._distinct(+total, k)]

    def _distinct(self, size: int, count: Any) -> list[int]:
        """Different positions below `size`."""
        if not 0 <= count <= size:
            fail(VALUE_ERROR, "Sample larger than population or is negative")
        chosen = [0] * count
        if _uses_pool(size, count):
            pool = list(range(size))
            for turn in range(count):
                at = self._below(size - turn)
                chosen[turn], pool[at] = pool[at], pool[size - turn - 1]
            return chosen
        seen = set()
        while len(seen) < count:
            at = self._below(size)
            if at not in seen:
                chosen[len(seen)] = at
                seen.add(at)
        return chosen

    @fresh
    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: Any = 1) -> Any:
        size = len(population)
        if weights is None and cum_weights is None:
            return [population[floor(self.random() * size)] for _ in range(k)]
        if weights is not None and cum_weights is not None:
            fail(TYPE_ERROR, "Cannot specify both weights and cumulative weights")
        if isinstance(weights, int):
            error = TypeError(f"The number of choices must be a keyword argument: k={weights!r}")
            raise_after(error, TypeError(f"'{type_name(weights)}' object is not iterable"), True)
        totals = _running_totals(weights) if cum_weights is None else cum_weights
        if len(totals) != size:
            fail(VALUE_ERROR, "The number of weights does not match the population")
        total = totals[-1] + 0.0
        if total <= 0.0:
            fail(VALUE_ERROR, "Total of weights must be greater than zero")
        if not isfinite(total):
            fail(VALUE_ERROR, "Total of weights must be finite")
        return [population[_first_above(totals, self.random() * total, size - 1)] for _ in range(k)]

    def uniform(self, a: Any, b: Any) -> Any:
        return a + (b - a) * self.random()

    def triangular(self, low: Any = 0.0, high: Any = 1.0, mode: Any = None) -> Any:
        drawn = self.random()
        peak = 0.5
        if mode is not None:
            rise, span = mode - low, high - low
            if span == 0:
                return low
            peak = rise / span
        if drawn > peak:
            return high + (low - high) * sqrt((1.0 - drawn) * (1.0 - peak))
        return low + (high - low) * sqrt(drawn * peak)

    def normalvariate(self, mu: Any = 0.0, sigma: Any = 1.0) -> Any:
        """Kinderman and Monahan's ratio of uniforms."""
        while True:
            top = _NORMAL_BOUND * (self.random() - 0.5)
            bottom = 1.0 - self.random()
            ratio = top / bottom
            if ratio * ratio / 4.0 <= -log(bottom):
                return mu + ratio * sigma

    def gauss(self, mu: Any = 0.0, sigma: Any = 1.0) -> Any:
        """The Box-Muller transform, which gives two values at a time."""
        spare, self.gauss_next = self.gauss_next, None
        if spare is not None:
            return mu + spare * sigma
        angle = self.random() * tau
        radius = sqrt(-2.0 * log(1.0 - self.random()))
        self.gauss_next = sin(angle) * radius
        return mu + cos(angle) * radius * sigma

    def lognormvariate(self, mu: Any, sigma: Any) -> float:
        return exp(self.normalvariate(mu, sigma))

    def _exponential(self) -> float:
        return -log(1.0 - self.random())

    def expovariate(self, lambd: Any = MISSING) -> float:
        if lambd is MISSING and not EXPOVARIATE_HAS_DEFAULT:
            fail(TYPE_ERROR, "Random.expovariate() missing 1 required positional argument: 'lambd'")
        return self._exponential() / (1.0 if lambd is MISSING else lambd)

    def vonmisesvariate(self, mu: Any, kappa: Any) -> float:
        """Best and Fisher's rejection method."""
        if kappa <= 1e-6:
            return tau * self.random()
        spread = 0.5 / kappa
        envelope = spread + sqrt(1.0 + spread * spread)
        while True:
            cosine = cos(pi * self.random())
            ratio = cosine / (envelope + cosine)
            drawn = self.random()
            if drawn < 1.0 - ratio * ratio or drawn <= (1.0 - ratio) * exp(ratio):
                break
        inverse = 1.0 / envelope
        angle = acos((inverse + cosine) / (1.0 + inverse * cosine))
        return (mu + angle if self.random() > 0.5 else mu - angle) % tau

    def gammavariate(self, alpha: Any, beta: Any) -> float:
        if alpha <= 0.0 or beta <= 0.0:
            fail(VALUE_ERROR, "gammavariate: alpha and beta must be > 0.0")
        if alpha > 1.0:
            return self._gamma_above_one(to_float(alpha)) * beta
        return (self._exponential() if alpha == 1.0 else self._gamma_below_one(to_float(alpha))) * beta

    def _gamma_above_one(self, shape: float) -> float:
        """Cheng's algorithm GB."""
        width = sqrt(2.0 * shape - 1.0)
        while True:
            first = self.random()
            if 1e-7 < first < 0.9999999:
                product = first * first * (1.0 - self.random())
                logit = log(first / (1.0 - first)) / width
                value = shape * exp(logit)
                margin = shape - _LOG_FOUR + (shape + width) * logit - value
                if margin + _GAMMA_BOUND - 4.5 * product >= 0.0 or margin >= log(product):
                    return value

    def _gamma_below_one(self, shape: float) -> float:
        """Ahrens and Dieter's algorithm GS."""
        area = (e + shape) / e
        while True:
            point = area * self.random()
            if point <= 1.0:
                value = real_power(point, 1.0 / shape)
                if self.random() <= exp(-value):
                    return value
            else:
                value = -log((area - point) / shape)
                if self.random() <= real_power(value, shape - 1.0):
                    return value

    def betavariate(self, alpha: Any, beta: Any) -> float:
        share = self.gammavariate(alpha, 1.0)
        return share / (share + self.gammavariate(beta, 1.0)) if share else 0.0

    def paretovariate(self, alpha: Any) -> float:
        return real_power(1.0 - self.random(), -1.0 / alpha)

    def weibullvariate(self, alpha: Any, beta: Any) -> float:
        return alpha * real_power(self._exponential(), 1.0 / beta)


def _old_text_seed(text: str) -> int:
    seed = ord(text[0]) << 7 if text else 0
    for character in text:
        seed = (seed * 1_000_003 ^ ord(character)) & 0xFFFF_FFFF_FFFF_FFFF
    return seed ^ len(text)


@inline
def _is_plain_sequence(value: Any) -> bool:
    return (
        is_exactly(value, list)
        or is_exactly(value, tuple)
        or is_exactly(value, range)
        or is_exactly(value, str)
    )


def _uses_pool(size: int, count: Any) -> bool:
    """Whether a list of the population is no larger than a set of the chosen would be."""
    table = 1
    while table < 3 * count:
        table *= 4
    return size <= 21 + (table if count > 5 else 0)
