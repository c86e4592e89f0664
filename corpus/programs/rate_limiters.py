from collections import deque
from typing import Protocol
import itertools
import random


class Limiter(Protocol):
    def allow(self, now: float) -> bool: ...


class TokenBucket:
    def __init__(self, rate: float, *, burst: int) -> None:
        self.rate, self.burst = rate, burst
        self.tokens: float = burst
        self.last: float = 0

    def allow(self, now: float) -> bool:
        self.tokens = min(self.burst, self.tokens + (now - self.last) * self.rate)
        self.last = now
        ok = self.tokens >= 1
        self.tokens -= ok
        return ok


class SlidingLog:
    def __init__(self, limit: int, window: float) -> None:
        self.log: deque[float] = deque(maxlen=limit)
        self.window = window

    def allow(self, now: float) -> bool:
        if len(self.log) == self.log.maxlen and now - self.log[0] < self.window:
            return False
        self.log.append(now)
        return True


random.seed(99)
times = list(itertools.accumulate(random.expovariate(4) for _ in range(60)))
limiters: list[Limiter] = [TokenBucket(2, burst=3), SlidingLog(4, 2.0)]
for lim in limiters:
    marks = "".join(".#"[lim.allow(t)] for t in times)
    print(f"{lim.__class__.__name__:>12} {marks} {marks.count('#')}", list(vars(lim)))
print(f"longest gap {max(b - a for a, b in itertools.pairwise(times)):.3f}")
