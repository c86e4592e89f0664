import sys
import textwrap

WORLD = {
    "hall": {"text": "A draughty hall with doors on each side and a very long carpet.",
             "exits": {"n": "study", "e": ("vault", "key")}, "items": ["lamp"]},
    "study": {"text": "Books.", "exits": {"s": "hall"}, "items": ["key", "map"], "score": 5},
    "vault": {"text": "Gold!", "exits": {}, "items": [], "score": 50, "end": True},
}
state = {"room": "hall", "bag": set(), "score": 0, "seen": []}
COMMANDS = {}


def command(*names):
    def register(fn):
        for name in (fn.__name__, *names):
            COMMANDS[name] = fn
        return fn
    return register


@command("l")
def look():
    """Describe the room."""
    room = WORLD[state["room"]]
    print(textwrap.fill(room["text"], 30, initial_indent="> ", subsequent_indent="  "))
    if room["items"]:
        print("You see:", ", ".join(room["items"]))


@command("walk")
def go(direction):
    """Move."""
    target = WORLD[state["room"]]["exits"].get(direction)
    if isinstance(target, tuple):
        target, needs = target
        assert needs in state["bag"], f"you need the {needs}"
    assert target, "no way"
    state.update(room=target, score=state["score"] + WORLD[target].pop("score", 0))
    state["seen"] += [target]
    look()
    if WORLD[target].get("end"):
        sys.exit(0)


@command()
def take(*things):
    for thing in things:
        WORLD[state["room"]]["items"].remove(thing)
        state["bag"].add(thing)


@command("?")
def help():
    for name, fn in sorted(COMMANDS.items()):
        print(f"{name:5}{fn.__doc__ or ''}")


try:
    while True:
        verb, *words = input("? ").lower().split() or ["look"]
        try:
            COMMANDS.get(verb, lambda *_: print("Eh?"))(*words)
        except (AssertionError, ValueError, TypeError) as problem:
            print("!", problem)
finally:
    print({k: sorted(v) if isinstance(v, set) else v for k, v in state.items()})
