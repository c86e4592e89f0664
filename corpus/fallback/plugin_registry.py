"""Codecs register themselves when their classes are defined."""
import string


class Codec:
    registry = {}
    reversible = True

    def __init_subclass__(cls, name=None, **kwargs):
        super().__init_subclass__(**kwargs)
        cls.name = name or cls.__name__.lower()
        Codec.registry[cls.name] = cls

    def __or__(self, other):
        return Chain(self, other)

    def __repr__(self):
        settings = ", ".join("%s=%r" % item for item in vars(self).items())
        return f"{self.__class__.__name__}({settings})"


class Shift(Codec, name="rot"):
    """Rotate the alphabet."""

    def __init__(self, by=13):
        self.by = int(by)

    def encode(self, text):
        low = string.ascii_lowercase
        return text.translate(str.maketrans(low, low[self.by:] + low[:self.by]))


class Reverse(Codec):
    """Read backwards."""

    def encode(self, text):
        return text[::-1]


class Squeeze(Codec):
    reversible = False

    def encode(self, text):
        return "".join(b for a, b in zip(" " + text, text) if a != b)


class Chain(Codec):
    def __init__(self, *parts):
        self.parts = parts

    def encode(self, text):
        for part in self.parts:
            text = part.encode(text)
        return text


def build(spec):
    result = None
    for word in spec.split("|"):
        name, _, argument = word.partition(":")
        codec = Codec.registry[name](*([argument] if argument else []))
        result = codec if result is None else result | codec
    return result


for name, cls in Codec.registry.items():
    print(name.ljust(8), cls.reversible, (cls.__doc__ or "-").strip())
for spec in ("rot", "rot:3|reverse", "squeeze|rot:1|reverse"):
    codec = build(spec)
    print(codec, "->", codec.encode("bookkeeper hello"))
print([c.__name__ for c in Codec.__subclasses__()])
