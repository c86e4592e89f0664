"""A `**mapping` is read when the call comes to it, and a lone `*iterable` last."""


def noted(value):
    print("evaluated", value)
    return value


class Mapping:
    def keys(self):
        print("keys")
        return ["a", "b"]

    def __getitem__(self, key):
        return noted(key)


def items():
    yield noted(1)


def collect(*args, **keywords):
    return args, keywords


def two(a, b):
    return a, b


def forward(**keywords):
    return collect(y=1, **keywords, z=noted(1))


class Base:
    def method(self, **keywords):
        return keywords


class Derived(Base):
    def method(self, **keywords):
        return super().method(**keywords, z=noted(keywords.pop("a")))


for call in [
    lambda: collect(**(options := {"a": 1, "b": 2}), z=options.pop("a")),
    lambda: collect(**(options := {"a": 1}), a=options.pop("a")),
    lambda: collect(z=noted(3), **Mapping(), y=noted(4)),
    lambda: collect(**Mapping(), **Mapping()),
    lambda: collect(*items(), **Mapping()),
    lambda: collect(a=noted(2), **{"a": 1}, b=noted(3)),
    lambda: collect(**5, z=noted(1)),
    lambda: collect(*5, **6),
    lambda: two(1, a=2, **5),
    lambda: two(z=1, **{"z": 2}),
    lambda: forward(q=1),
    lambda: forward(y=2),
    lambda: forward(z=2),
    lambda: Derived().method(a=1),
    lambda: "{a}{z}".format(**{"a": 1}, z=noted(1)),
]:
    try:
        print(call())
    except TypeError as error:
        print(error)
