from typing import Any, Callable, Iterable, Literal, Protocol, TypedDict


class Row(TypedDict, total=False):
    sku: str
    qty: int
    price: float
    tags: list[str]


class Test(Protocol):
    def __call__(self, row: Row) -> bool: ...


class Column:
    def __init__(self, get: Callable[[Row], Any], label: str):
        self.get, self.label = get, label

    def _lift(symbol, fn):
        def method(self, other):
            other = other if isinstance(other, Column) else Column(lambda _, v=other: v, repr(other))
            return Column(lambda row: fn(self.get(row), other.get(row)), f"({self.label} {symbol} {other.label})")
        return method

    __gt__ = _lift(">", lambda a, b: a > b)
    __eq__ = _lift("=", lambda a, b: a == b)
    __mul__ = _lift("*", lambda a, b: a * b)
    __and__ = _lift("and", lambda a, b: a and b)
    has = _lift("has", lambda a, b: b in (a or ()))
    del _lift


def col(name: str) -> Column:
    return Column(lambda row: row.get(name), name)


class Query:
    def __init__(self, rows: Iterable[Row]):
        self.rows = rows

    def where(self, test: Column) -> "Query":
        print("WHERE", test.label)
        return Query(filter(test.get, self.rows))

    def order(self, key: Column, way: Literal["asc", "desc"] = "asc") -> "Query":
        return Query(sorted(self.rows, key=key.get, reverse=way == "desc"))

    def select(self, *names: str, **computed: Column) -> list[dict]:
        return [{n: r[n] for n in names} | {n: c.get(r) for n, c in computed.items()} for r in self.rows]


STOCK = [Row(sku="a1", qty=3, price=2.5, tags=["new"]), Row(sku="b2", qty=0, price=9.0),
         {"sku": "c3", "qty": 12, "price": 0.75, "tags": ["new", "bulk"]}]
worth = col("qty") * col("price")
print(Query(STOCK).where((worth > 1) & col("tags").has("new")).order(worth, "desc").select("sku", worth=worth))
print(Query(STOCK).where(col("sku") == "b2").select("qty", "price"))
try:
    Query(STOCK).where(col("tags") > 1).select()
except TypeError as e:
    print(e)
