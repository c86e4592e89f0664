"""Each option of `dataclass` and `field`, and the module's functions."""

from dataclasses import KW_ONLY, InitVar, asdict, astuple, dataclass, field, fields, is_dataclass, replace
from typing import ClassVar

START = 2 + len("abc")


@dataclass(order=True, unsafe_hash=True)
class Item:
    count: ClassVar[int] = 0
    name: str
    weight: float = START
    notes: list = field(default_factory=lambda: ["new"], compare=False, repr=False)


@dataclass
class Crate(Item):
    scale: InitVar[int] = 1
    _: KW_ONLY
    sealed: bool = False
    total: float = field(init=False)

    def __post_init__(self, scale):
        self.total = self.weight * scale
        Item.count += 1


@dataclass(frozen=True, slots=True)
class Cell:
    row: int
    column: int = 0


@dataclass
class Node:
    cell: Cell
    children: list


@dataclass(eq=False, repr=False)
class Bare:
    def __repr__(self):
        return "bare"


def attempt(function):
    try:
        print(function())
    except (TypeError, AttributeError) as error:
        print(type(error).__name__, error)


item, crate = Item("a"), Crate("b", 2.5, ["old"], 4, sealed=True)
print(item, crate, item.notes, Item.weight, Item.count, Crate.__match_args__)
print(item == Item("a", 5, []), item < Item("b"), item == crate, hash(Item(1)) == hash((1, 5)))
print(replace(crate, scale=2, name="c"), asdict(crate), astuple(item), [each.name for each in fields(crate)])
print(is_dataclass(item), is_dataclass(Item), is_dataclass(3), Bare(), Bare() == Bare())
attempt(lambda: item < crate)
attempt(lambda: Item())
attempt(lambda: hash(crate))
attempt(lambda: setattr(Cell(1), "row", 2))
attempt(lambda: delattr(Cell(1), "column"))
tree = Node(Cell(1), [Node(Cell(2, 3), [])])
print(asdict(tree), {Cell(1): "found"}[Cell(1, 0)], Cell.__slots__)
loop = Node(Cell(0), [])
loop.children.append(loop)
print(loop)
try:

    @dataclass
    class Shared:
        items: list = []

except ValueError as error:
    print(error)
