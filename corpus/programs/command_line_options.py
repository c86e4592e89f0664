import sys
from collections import UserDict
from types import SimpleNamespace


class Usage(SystemExit):
    pass


class Folded(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)

    def __missing__(self, key):
        matches = [k for k in self if k.startswith(key.lower())]
        if len(matches) != 1:
            raise Usage(f"{'ambiguous' if matches else 'unknown'} option --{key}")
        return self.data[matches[0]]


class Parser:
    def __init__(self):
        self.options = Folded()

    def add(self, name, type=str, default=None, *, many=False):
        self.options[name] = SimpleNamespace(name=name, type=type, default=default, many=many)
        return self

    def parse(self, words):
        result = SimpleNamespace(**{o.name: [] if o.many else o.default for o in self.options.values()})
        words = iter(words)
        for word in words:
            key, equals, text = word.lstrip("-").partition("=")
            option = self.options[key]
            value = True if option.type is bool else option.type(text if equals else next(words, ""))
            if option.many:
                getattr(result, option.name).append(value)
            else:
                setattr(result, option.name, value)
        return result


parser = Parser().add("level", int, 1).add("limit", float).add("quiet", bool, False).add("tag", many=True)
for line in ["--lev 3 --q", "--TAG=a --tag b --lim=1e3", "--l 1", "--level", "--zip"] + sys.argv[1:]:
    try:
        print(parser.parse(line.split()))
    except Usage as stop:
        print("usage:", stop.code)
    except ValueError as error:
        print("bad value:", error)
