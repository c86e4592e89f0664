import json
from typing import Any

SCHEMA = {"name": str, "age": int, "score": (int, float), "tags": [str],
          "address": {"city": str, "zip?": lambda z: len(str(z)) == 5}, "role": {"admin", "user"}}


def problems(value: Any, schema: Any, path="$"):
    if isinstance(schema, (type, tuple)):
        if not isinstance(value, schema) or isinstance(value, bool):
            names = [t.__name__ for t in (schema if isinstance(schema, tuple) else [schema])]
            yield path, f"expected {'|'.join(names)}, got {type(value).__name__}"
    elif type(schema) in (list, dict) and type(value) is not type(schema):
        yield path, f"expected {type(schema)}"
    elif isinstance(schema, list):
        for i, item in enumerate(value):
            yield from problems(item, schema[0], f"{path}[{i}]")
    elif isinstance(schema, dict):
        wanted = {key.removesuffix("?"): key for key in schema}
        for name in sorted(value.keys() - wanted):
            yield path, f"unknown {name}"
        for name, key in wanted.items():
            if name in value:
                yield from problems(value[name], schema[key], path + "." + name)
            elif key[-1] != "?":
                yield path, f"missing {name}"
    elif isinstance(schema, set):
        if value not in schema:
            yield path, f"not one of {sorted(schema)}"
    elif not schema(value):
        yield path, "rejected"


DOCUMENTS = """
{"name": "Al", "age": 3, "score": 1.5, "tags": [], "address": {"city": "X"}, "role": "user"}
{"name": null, "age": true, "score": "9", "tags": ["a", 2], "address": {"zip": 12}, "role": "x", "pet": 1}
[1, 2]
"""
for document in map(json.loads, DOCUMENTS.strip().split("\n")):
    found = list(problems(document, SCHEMA))
    print("valid" if not found else f"{len(found)} problem{'s' * (len(found) != 1)}")
    for where, what in found:
        print(f"  {where:<16}{what}")
