import io
import statistics as st
from collections import OrderedDict, namedtuple
from itertools import groupby, islice, tee
from operator import attrgetter, itemgetter

DATA = """\
region,item,units,price
north,bolt,12,0.25
south,"nut, large",7,0.4
north,gear,,3
east,gear,4,3.10
south,bolt,40,0.2
north,nut,9,0.35
"""


def cells(line):
    cell, quoted = [], False
    for ch in line.rstrip("\n") + ",":
        if ch == '"':
            quoted = not quoted
        elif ch == "," and not quoted:
            yield "".join(cell)
            cell.clear()
        else:
            cell += ch


SCHEMA = dict(region=str.title, item=str, units=lambda s: int(s) if s else None, price=float)
Sale = namedtuple("Sale", "region item units price")
stream = io.StringIO(DATA)
header = list(cells(next(stream)))
records = ({k: SCHEMA[k](v) for k, v in zip(header, cells(line))} for line in stream)
first, second = tee(records)
print(*islice(first, 2), sep="\n")
sales = [Sale(**r) for r in second]
fill = st.median(s.units for s in sales if s.units is not None)
sales = [s._replace(units=fill) if s.units is None else s for s in sales]
sales.sort(key=attrgetter("region", "item"))
summary = OrderedDict()
for region, group in groupby(sales, itemgetter(0)):
    _, items, units, prices = zip(*group)
    summary[region] = {"items": items, "units": sum(units), "avg": round(st.mean(prices), 3)}
for region, row in summary.items():
    print("{0:<6} {units:>4} {avg:7.3f} {items[0]}".format(region, **row))
    print("%(units)05d|%(avg)-8.2e|" % row)
table = [Sale._fields] + sales
widths = [max(len(str(c)) for c in column) for column in zip(*table)]
for row in table:
    print(" | ".join(str(c).rjust(w) if isinstance(c, (int, float)) else c.ljust(w) for c, w in zip(row, widths)))
print({f: getattr(sales[0], f) for f in Sale._fields} == sales[0]._asdict())
