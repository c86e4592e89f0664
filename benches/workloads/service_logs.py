"""JSON lines in and out, an ordered cache, decorators that count, and context managers."""

import json
import sys
from collections import Counter, OrderedDict, defaultdict
from contextlib import contextmanager
from functools import wraps

CALLS = Counter()
ROUTES = ["/", "/login", "/api/v1/users/{}", "/api/v1/orders/{}/items", "/static/app.{}.js"]
depth = 0


def counted(function):
    @wraps(function)
    def wrapper(*args, **kwargs):
        CALLS[function.__name__] += 1
        return function(*args, **kwargs)

    return wrapper


@contextmanager
def nested():
    global depth
    depth += 1
    try:
        yield depth
    finally:
        depth -= 1


@counted
def log_line(number, *, state):
    record = {
        "time": 1_700_000_000 + number / 8,
        "path": ROUTES[state % 5].format(state % 700),
        "status": (200, 200, 200, 304, 404, 500)[(state >> 5) % 6],
        "client": {"address": ".".join(str(state >> shift & 15) for shift in (0, 4, 8, 12)), "secure": state % 3 > 0},
        "tags": ["edge", "cached"][: state % 3],
    }
    line = json.dumps(record)
    return line[:-9] if state % 97 == 0 else line


@counted
def template_of(path):
    return "/".join(":id" if part.isdigit() else part for part in path.split("/"))


def main():
    state, lines = 1, []
    for number in range(int(sys.argv[1]) if len(sys.argv) > 1 else 120_000):
        state = state * 48271 % 2147483647
        lines.append(log_line(number, state=state))
    recent, statuses, broken, hits = OrderedDict(), defaultdict(Counter), 0, 0
    for line in lines:
        with nested():
            try:
                record = json.loads(line)
            except json.JSONDecodeError:
                broken += 1
                continue
            key = record["client"]["address"][:4], record["path"]
            if key in recent:
                hits += 1
                recent.move_to_end(key)
            else:
                recent[key] = record["time"]
                if len(recent) > 2000:
                    recent.popitem(last=False)
            statuses[template_of(record["path"])][str(record["status"])] += 1
    print(broken, hits, depth, dict(CALLS), len(statuses))
    print(json.dumps(statuses["/login"], indent=1, sort_keys=True))


if __name__ == "__main__":
    main()
