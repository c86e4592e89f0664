"""Wrong arguments to str and bytes, and subclasses of them."""


def attempt(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Name(str):
    def __str__(self):
        return "a name"


class Index:
    def __index__(self):
        return 1


class Right:
    def __radd__(self, other):
        return "radd"


attempt(lambda: "abc"[3])
attempt(lambda: "abc"[2**70])
attempt(lambda: "abc"["a"])
attempt(lambda: "abc"[1.0:])
attempt(lambda: ("abc"[Index()], "abc"[True], "ab" * Index(), "a" + Right(), "abc"[slice(1, None)]))
attempt(lambda: "a" + 1)
attempt(lambda: 1 + "a")
attempt(lambda: "a" * 1.5)
attempt(lambda: "ab" * 2**62)
attempt(lambda: "a" * 2**70)
attempt(lambda: "a" < 1)
attempt(lambda: 1 in "a")
attempt(lambda: "a".find(1))
attempt(lambda: "a".count(None))
attempt(lambda: "a".index("b"))
attempt(lambda: "a".find("a", "b"))
attempt(lambda: "a".split(""))
attempt(lambda: "a".split(1))
attempt(lambda: "a".split(None, "b"))
attempt(lambda: "a".partition(1))
attempt(lambda: "a".strip(1))
attempt(lambda: "a".replace(1, "b"))
attempt(lambda: "a".replace("a", None))
attempt(lambda: "a".startswith(1))
attempt(lambda: "a".endswith(("b", 1)))
attempt(lambda: "a".removeprefix(1))
attempt(lambda: "a".center(3, "ab"))
attempt(lambda: "a".ljust(3, 1))
attempt(lambda: "a".zfill(1.0))
attempt(lambda: "a".join(1))
attempt(lambda: "a".join(["b", 2, None]))
attempt(lambda: "a".encode(1))
attempt(lambda: "a".encode("NONESUCH".lower()))
attempt(lambda: "a".translate({97: 1.5}))
attempt(lambda: str.maketrans("a", "bc"))
attempt(lambda: str.maketrans({"ab": 1}))
attempt(lambda: "a\nb".splitlines(1))
attempt(lambda: ord(""))
attempt(lambda: ord("ab"))
attempt(lambda: ord(1))
attempt(lambda: chr(-1))
attempt(lambda: chr(2**40))
attempt(lambda: chr("a"))
attempt(lambda: str("a", "utf-8"))
attempt(lambda: str(1, "utf-8"))
attempt(lambda: format(1, 2))
attempt(lambda: format([], "5"))
attempt(lambda: "%c" % "ab")
attempt(lambda: "%c" % 1.5)
attempt(lambda: "%c" % 0x110000)
attempt(lambda: "%x" % 1.5)
attempt(lambda: "%d" % "a")
attempt(lambda: "%f" % "a")
attempt(
    lambda: (
        str(Name("x")),
        f"{Name('x')} {Name('x'):>2} {Name('x')!r}",
        Name("x") + "y",
        "%s" % Name("x"),
        Name("x") == "x",
    )
)
attempt(lambda: format(Name("x"), "d"))
attempt(lambda: bytes("a"))
attempt(lambda: bytes(-1))
attempt(lambda: bytes([256]))
attempt(lambda: bytes(1.5))
attempt(lambda: bytes(1, "utf-8"))
attempt(lambda: b"a"[1])
attempt(lambda: b"a"["a"])
attempt(lambda: b"a" + "a")
attempt(lambda: "a" in b"a")
attempt(lambda: 256 in b"a")
attempt(lambda: b"a".find("a"))
attempt(lambda: b"a".index(b"b"))
attempt(lambda: b"a".split("a"))
attempt(lambda: b"a".startswith("a"))
attempt(lambda: b"a".center(3, b"ab"))
attempt(lambda: b"".join(["a"]))
attempt(lambda: b"%s" % "a")
attempt(lambda: b"%c" % 256)
attempt(lambda: bytes.fromhex("1"))
attempt(lambda: bytes.fromhex("1g"))
attempt(lambda: bytearray([256]))
attempt(lambda: bytearray().pop())
attempt(lambda: bytearray(1)[1])
attempt(lambda: bytearray().append("a"))
attempt(lambda: bytearray().extend("a"))
attempt(lambda: bytearray().remove(1))
attempt(lambda: hash(bytearray()))
