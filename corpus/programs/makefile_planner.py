import textwrap
from collections import defaultdict, deque

RULES = textwrap.dedent("""\
    CC = cc -O$(LEVEL)
    LEVEL = 2
    app: main.o util.o
        $(CC) -o $@ $^
    %.o: %.c defs.h
        $(CC) -c $<
    loop: again
    again: loop
    """)


class Cycle(RuntimeError):
    def __str__(self):
        return " -> ".join(self.args)


variables, rules = {}, defaultdict(lambda: {"needs": [], "steps": []})
for line in RULES.splitlines():
    if line[0].isspace():
        current["steps"].append(line.strip())
    elif "=" in line:
        variables.update([map(str.strip, line.split("=", 1))])
    else:
        target, needs = line.split(":")
        (current := rules[target])["needs"] += needs.split()
rules.default_factory = None


def expand(text, **automatic):
    while (start := text.find("$(")) >= 0:
        end = text.index(")", start)
        text = text[:start] + variables[text[start + 2:end]] + text[end + 1:]
    for key, value in automatic.items():
        text = text.replace("$" + key, value)
    return text


def plan(target, path=(), done=set()):
    if target in path:
        raise Cycle(*path[path.index(target):], target)
    if target in done:
        return
    done.add(target)
    stem, dot, suffix = target.rpartition(".")
    for name in target, f"%{dot}{suffix}":
        try:
            needs, steps = rules[name].values()
            break
        except KeyError:
            continue
    else:
        return
    needs = [n.replace("%", stem) for n in needs]
    for need in needs:
        yield from plan(need, (*path, target))
    yield from (expand(s, **{"@": target, "^": " ".join(needs), "<": needs[0]}) for s in steps)


for goal in "app", "main.o", "loop":
    try:
        print(textwrap.indent("\n".join(deque(plan(goal), 5)) or "nothing to do", goal + "| "))
    except Cycle as cycle:
        print("cycle:", cycle, repr(cycle))
