"""Discrete-event simulation of a print shop."""
import heapq
import itertools
import random
from collections import deque
from dataclasses import dataclass, field
from typing import Any, Callable


@dataclass(order=True)
class Event:
    time: float
    serial: int = field(default_factory=itertools.count().__next__)
    action: Callable[..., Any] = field(default=print, compare=False)
    args: tuple = field(default=(), compare=False)


class Sim:
    def __init__(self):
        self.now, self.queue = 0, []

    def after(self, delay, action, *args):
        heapq.heappush(self.queue, Event(self.now + delay, action=action, args=args))

    def spawn(self, process, value=None):
        try:
            request = process.send(value)
        except StopIteration:
            return
        if callable(request):
            request(process)
        else:
            self.after(request, self.spawn, process)

    def run(self):
        while self.queue and (event := heapq.heappop(self.queue)).time < 60:
            self.now = event.time
            event.action(*event.args)


class Resource:
    def __init__(self, sim, free):
        self.sim, self.free, self.waiting = sim, deque(free), deque()

    def acquire(self, process):
        self.waiting.append(process)
        self.release()

    def release(self, *units):
        self.free.extend(units)
        if self.free and self.waiting:
            self.sim.after(0, self.sim.spawn, self.waiting.popleft(), self.free.popleft())


def job(name):
    yield rng.expovariate(0.2)
    asked = sim.now
    unit = yield printers.acquire
    print(f"{sim.now:6.2f} {name} gets {unit} after {sim.now - asked:.2f}")
    yield rng.randint(2, 9)
    printers.release(unit)


rng, sim = random.Random(7), Sim()
printers = Resource(sim, "AB")
for i in range(7):
    sim.spawn(job(f"job{i}"))
sim.after(10, print, "tick", 10)
sim.run()
