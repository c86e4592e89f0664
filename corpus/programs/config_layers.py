"""Merge layered settings and look them up with dots."""
import json
from collections.abc import Mapping

DEFAULTS = {"server": {"host": "localhost", "port": 80, "tls": None}, "debug": False, "tags": ["a"], "ratio": 0.5}
OVERRIDE = '{"server": {"port": 8080, "tls": {"cert": "x.pem"}}, "tags": ["b", "c"], "name": "caf\\u00e9"}'


def merge(base, extra):
    result = dict(base)
    for key, value in extra.items():
        if isinstance(value, Mapping) and isinstance(result.get(key), Mapping):
            result[key] = merge(result[key], value)
        elif type(value) == list and key in result:
            result[key] = result[key] + value
        else:
            result[key] = value
    return result


def flatten(tree, prefix=()):
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from flatten(value, prefix + (key,))
        else:
            yield ".".join(prefix), key, value


class Settings:
    def __init__(self, data):
        self.__dict__["_data"] = data

    def __getattr__(self, name):
        try:
            value = self._data[name]
        except KeyError:
            raise AttributeError(name) from None
        return Settings(value) if isinstance(value, dict) else value

    def __setattr__(self, name, value):
        self._data[name] = value


def coerce(text):
    for convert in (int, float, {"true": True, "false": False}.__getitem__):
        try:
            return convert(text)
        except (ValueError, KeyError):
            pass
    return text


merged = merge(DEFAULTS, json.loads(OVERRIDE))
for option in ["debug=true", "server.port=1", "ratio=1e-3", "log.level=warn"]:
    path, text = option.split("=", 1)
    *parents, leaf = path.split(".")
    node = merged
    for parent in parents:
        node = node.setdefault(parent, {})
    node[leaf] = coerce(text)
settings = Settings(merged)
settings.server.host = "example"
print(settings.server.tls.cert, settings.server.port + 1, hasattr(settings, "nope"))
for row in flatten(merged):
    print("{:<12}{:<8}{!r}".format(*row))
print(json.dumps(merged, indent=2, sort_keys=True))
