import pprint
import re


def show(value):
    print(re.sub(r"id=\d+", "id=...", pprint.pformat(value, width=36)))


items = [1, 2]
items.append(items)
show(items)

table = {"name": "outer", "items": items}
table["self"] = table
table["others"] = [table, {"up": table}]
show(table)

shared = [0]
show([shared, shared, [shared]])
