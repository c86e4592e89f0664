"""Each result that the library's table promises for `re`, and the calls that it leaves to a bet."""
import re
from re import IGNORECASE, compile, findall, sub

TOKEN = re.compile(r"(?P<number>\d+)|(?P<name>[a-z]\w*)|(?P<space>\s+)|(?P<other>.)", re.I | re.S)
text = "Total = 12 + x1 \N{GREEK SMALL LETTER ALPHA} \U0001f600 " * 12
position, kinds = 0, []
while found := TOKEN.match(text, position):
    kinds.append(found.lastgroup)
    position = found.end()
print(len(kinds), kinds[:8], TOKEN.groups, TOKEN.pattern[:8], sorted(TOKEN.groupindex), TOKEN.flags)

found = re.search(r"(?P<key>\w+)=(\d+)?(;)?", "  size=10")
print(found, found[0], found["key"], found.group(1, 2, 3), found.groups(), found.groups("-"), found.groups(0))
print(found.groupdict(), found.span(), found.span(3), found.start("key"), found.lastindex, found.expand(r"\2\1"))
print(found.string, found.pos, found.groups(default=1.5), found.group(*[1, 2]), list(map(found.group, [2, 1])))

print(findall(r"\d", "a1b2"), findall(r"(\w)(\d)?", "a1b"), re.findall(r"(a)|b", "ab"))
print(re.split(r"(,)|;", "a,b;c"), re.split(r"\s", "a b c", maxsplit=1), re.escape("a.b*"))
print([match.span() for match in re.finditer("a+", "aabaa")], re.fullmatch("a", "ab"), compile("A", IGNORECASE).match("a"))
print(sub("a", "b", "aaa", count=2), re.subn(r"(\w)\1", r"\1", "aabbc"), re.sub(TOKEN, "_", "a 1"))
print(re.match("\udc80", "\udc80x").group().encode("utf-8", "surrogateescape"), re.sub("\0", "", "a\0b"))
print(re.findall(rb"\d+", b"1 22"), re.compile(b"a").match(b"ab").end(), re.match(pattern="a", string="ab").group())


class Counter:
    def __init__(self):
        self.seen = []

    def __call__(self, match):
        self.seen.append(match)
        return str(len(self.seen))

    def shout(self, match):
        return match.group().upper()


counter = Counter()
print(re.sub("[a-c]", counter, "abcd"), counter.seen[1], TOKEN.sub(counter.shout, "ab cd"))
print(re.subn("x", lambda match: None, "axb"), sub("a", lambda match: "[%d]" % match.start(), "aaa", count=2))


def expand(template):
    return re.sub(r"<(\d+)>", lambda match: expand(f"<{int(match[1]) - 1}>.") if match[1] != "0" else "", template)


print(expand("<40>"))
search = TOKEN.search
print([search(word).lastgroup for word in ["1", "a", "+"]], list(filter(TOKEN.fullmatch, ["ab", "a b"])))
