import sys, textwrap

REPORT = textwrap.dedent("""\
    Dear {who.title} {who.last},
    your balance is {amount:>10,.2f} {cur}. Items: {items[0]}, {items[1]!r}.
    See www.example.org for more.
""")
from collections import namedtuple

Person = namedtuple("Person", "title last")
for p, amt in [(Person("Dr", "No"), 12345.678), (Person("Ms", "Yes"), -3)]:
    sys.stdout.write(REPORT.format(who=p, amount=amt, cur="EUR", items=["a", "b"]))
rows = [("name", "qty", "price"), ("apple", 3, 0.5), ("watermelon", 12, 3.25)]
widths = [max(len(str(r[i])) for r in rows) for i in range(3)]
fmt = " | ".join("{:<%d}" % w if i == 0 else "{{:>{}}}".format(w) for i, w in enumerate(widths))
for r in rows:
    print(fmt.format(*map(str, r)))
line = "+".join(f"{{:-^{w + 2}}}" for w in widths)
print(line.format("", "", ""))
print("=" * 5 + "{0:.{1}f}".format(3.14159, 2))
