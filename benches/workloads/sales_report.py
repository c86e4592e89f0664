"""Writes, parses, groups and formats records, each a dict with values of several types."""

import io
import sys
from collections import defaultdict
from itertools import groupby
from operator import itemgetter

REGIONS = ["north", "south", "east", "west", "central"]
PRODUCTS = ["%s-%03d" % (kind, n) for kind in ("bolt", "gasket", "washer", "bracket") for n in range(60)]


def write_sales(out, count):
    state = 5
    out.write("id,date,region,product,units,price\n")
    for number in range(count):
        state = (state * 1664525 + 1013904223) & 0xFFFFFFFF
        date = f"20{20 + state % 5}-{1 + (state >> 4) % 12:02d}-{1 + (state >> 9) % 28:02d}"
        product = PRODUCTS[(state >> 12) % len(PRODUCTS)]
        price = (state >> 16) % 9000 / 100 + 1
        print(
            number,
            date,
            REGIONS[(state >> 7) % 5],
            product,
            1 + (state >> 20) % 40,
            f"{price:.2f}",
            sep=",",
            file=out,
        )


def read_sales(lines):
    header = next(lines).strip().split(",")
    for line in lines:
        row = dict(zip(header, line.rstrip("\n").split(",")))
        year, month, _ = map(int, row["date"].split("-"))
        yield {
            "id": int(row["id"]),
            "quarter": "{}Q{}".format(year, (month + 2) // 3),
            "region": row["region"].title(),
            "product": row["product"],
            "units": int(row["units"]),
            "price": float(row["price"]),
        }


def report(sales):
    revenue = defaultdict(float)
    for sale in sales:
        revenue[sale["region"], sale["quarter"]] += sale["units"] * sale["price"]
    for (region, quarter), total in sorted(revenue.items(), key=lambda item: -item[1])[:3]:
        yield f"{region:<10}{quarter:^10}{total:>16,.2f}"
    for product, group in groupby(
        sorted(sales, key=itemgetter("product", "price")), key=itemgetter("product")
    ):
        prices = [sale["price"] for sale in group]
        yield "%-12s %6d %8.2f" % (product, len(prices), prices[len(prices) // 2])
    for sale in sales:
        yield f"{sale['id']:>8} {sale['product'].upper():12} {round(sale['units'] * sale['price'], 1)}"


def main():
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 60000
    for turn in range(3):
        buffer = io.StringIO()
        write_sales(buffer, count + turn)
        buffer.seek(0)
        lines = list(report(list(read_sales(buffer))))
        print("\n".join(lines[:5]))
        print(len(lines), sum(map(len, lines)), lines[-1])


if __name__ == "__main__":
    main()
