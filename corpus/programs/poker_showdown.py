import random
from collections import Counter
from enum import Enum, IntEnum
from functools import total_ordering
from itertools import combinations
from typing import NamedTuple

Category = IntEnum("Category", "HIGH PAIR TWO_PAIR TRIPS STRAIGHT FLUSH FULL QUADS")


class Suit(str, Enum):
    CLUBS = "♣"
    DIAMONDS = "♦"
    HEARTS = "♥"
    SPADES = "♠"


class Card(NamedTuple):
    rank: int
    suit: Suit

    def __str__(self):
        return "..23456789TJQKA"[self.rank] + self.suit.value


@total_ordering
class Hand:
    SHAPES = {(4, 1): Category.QUADS, (3, 2): Category.FULL, (3, 1, 1): Category.TRIPS,
              (2, 2, 1): Category.TWO_PAIR, (2, 1, 1, 1): Category.PAIR}

    def __init__(self, cards):
        self.cards = sorted(cards, reverse=True)
        groups = sorted(((n, r) for r, n in Counter(c.rank for c in cards).items()), reverse=True)
        shape, ranks = zip(*groups)
        if shape in self.SHAPES:
            category = self.SHAPES[shape]
        elif len({suit for _, suit in cards}) == 1:
            category = Category.FLUSH
        else:
            category = Category.STRAIGHT if ranks[0] - ranks[-1] == 4 else Category.HIGH
        self.key = (category, *ranks)

    def __eq__(self, other):
        return self.key == other.key

    def __lt__(self, other):
        return self.key < other.key


random.seed(2024)
wins = Counter()
for deal in range(12):
    deck = [Card(r, s) for s in Suit for r in range(2, 15)]
    random.shuffle(deck)
    board, deck = deck[:5], deck[5:]
    best = {name: max(map(Hand, combinations(board + [deck.pop(), deck.pop()], 5))) for name in ("Al", "Bea", "Cy")}
    winners = [n for n, h in best.items() if h >= max(best.values())]
    wins.update(dict.fromkeys(winners, 1 / len(winners)))
    hand = best[winners[0]]
    print("/".join(winners), hand.key[0].name.replace("_", " ").capitalize(), *hand.cards)
print(wins, list(Category)[-1:], Suit("♥"))
