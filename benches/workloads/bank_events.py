"""A discrete-event simulation with dataclasses, enums, named tuples and a priority queue."""

from __future__ import annotations

import heapq
import math
import sys
from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    ARRIVE = auto()
    LEAVE = auto()


class Service(Enum):
    DEPOSIT = 1.0
    WITHDRAW = 1.5
    LOAN = 6.0


class Customer(NamedTuple):
    number: int
    arrived: float
    service: Service


@dataclass(order=True)
class Event:
    time: float
    order: int
    kind: Kind = field(compare=False)
    customer: Customer = field(compare=False)


@dataclass
class Tally:
    served: int = 0
    waited: float = 0
    longest: float = 0

    def add(self, wait: float) -> None:
        self.served += 1
        self.waited += wait
        self.longest = max(self.longest, wait)


class Bank:
    def __init__(self, tellers: int) -> None:
        self.idle = tellers
        self.now = 0
        self.state = 99
        self.scheduled = 0
        self.events: list[Event] = []
        self.line: deque[Customer] = deque()
        self.tallies = {service: Tally() for service in Service}

    def delay(self, mean: float) -> float:
        self.state = self.state * 48271 % 2147483647
        return -mean * math.log(self.state / 2147483647)

    def schedule(self, delay: float, kind: Kind, customer: Customer) -> None:
        self.scheduled += 1
        heapq.heappush(self.events, Event(self.now + delay, self.scheduled, kind, customer))

    def invite(self, number: int) -> None:
        delay = self.delay(0.06)
        service = list(Service)[self.state % 3]
        self.schedule(delay, Kind.ARRIVE, Customer(number, self.now + delay, service))

    def run(self, customers: int) -> None:
        self.invite(1)
        while self.events:
            event = heapq.heappop(self.events)
            self.now = event.time
            if event.kind is Kind.ARRIVE:
                self.line.append(event.customer)
                if event.customer.number < customers:
                    self.invite(event.customer.number + 1)
            elif event.kind == Kind.LEAVE:
                self.idle += 1
            while self.idle and self.line:
                customer = self.line.popleft()
                self.idle -= 1
                self.tallies[customer.service].add(self.now - customer.arrived)
                self.schedule(self.delay(customer.service.value), Kind.LEAVE, customer)


def main() -> None:
    customers = int(sys.argv[1]) if len(sys.argv) > 1 else 70_000
    for tellers in (48, 50, 54):
        bank = Bank(tellers)
        bank.run(customers)
        for service, tally in bank.tallies.items():
            mean = tally.waited / tally.served
            print(f"{tellers} {service.name:<9}{tally.served:>7}{mean:9.3f}{tally.longest:9.3f}")


if __name__ == "__main__":
    main()
