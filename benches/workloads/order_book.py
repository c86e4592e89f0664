"""A matching engine: classes with shared counters, properties, sorted price levels and rejected orders."""

from __future__ import annotations

import bisect
import random
import sys
from collections import deque


class Rejected(ValueError):
    pass


class Order:
    issued = 0

    def __init__(self, trader: str, is_buy: bool, price: float, quantity: int) -> None:
        if quantity <= 0:
            raise Rejected(f"{trader} sent a quantity of {quantity}")
        Order.issued += 1
        self.number = Order.issued
        self.trader = trader
        self.is_buy = is_buy
        self.price = price
        self.quantity = quantity
        self.filled = 0

    @property
    def remaining(self) -> int:
        return self.quantity - self.filled


class Side:
    def __init__(self, sign: int) -> None:
        self.sign = sign
        self.prices: list[float] = []
        self.levels: dict[float, deque[Order]] = {}

    def add(self, order: Order) -> None:
        key = order.price * self.sign
        if key not in self.levels:
            bisect.insort(self.prices, key)
            self.levels[key] = deque()
        self.levels[key].append(order)

    def best(self) -> Order | None:
        return self.levels[self.prices[-1]][0] if self.prices else None

    def remove_best(self) -> None:
        level = self.levels[self.prices[-1]]
        level.popleft()
        if not level:
            del self.levels[self.prices.pop()]


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 400_000
    generator = random.Random(11)
    traders = [f"trader-{number:03d}" for number in range(200)]
    positions = dict.fromkeys(traders, 0)
    bids, asks = Side(1), Side(-1)
    middle, turnover, complaints = 100.0, 0.0, []
    for _ in range(count):
        middle += generator.uniform(-0.02, 0.02)
        price = round(generator.gauss(middle, 0.4), 2)
        try:
            order = Order(generator.choice(traders), generator.random() < 0.5, price, generator.randint(-3, 90))
        except ValueError as error:
            complaints.append(str(error))
            continue
        own, other = (bids, asks) if order.is_buy else (asks, bids)
        while order.remaining and (resting := other.best()) and (price - resting.price) * own.sign >= 0:
            size = min(order.remaining, resting.remaining)
            order.filled += size
            resting.filled += size
            positions[order.trader] += size * own.sign
            positions[resting.trader] -= size * own.sign
            turnover += size * resting.price
            if not resting.remaining:
                other.remove_best()
        if order.remaining:
            own.add(order)
    print(Order.issued, len(complaints), complaints[-1:], f"{turnover:,.2f}")
    print(sorted(positions.items(), key=lambda item: -abs(item[1]))[:3])


if __name__ == "__main__":
    main()
