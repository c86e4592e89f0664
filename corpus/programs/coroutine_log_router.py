import json
import sys
from bisect import bisect, insort
from dataclasses import asdict, dataclass, field, is_dataclass
from enum import Enum
from functools import wraps


class Level(Enum):
    DEBUG = (10, "·")
    WARN = (30, "!")
    ERROR = (40, "✗")

    def __init__(self, weight, mark):
        self.weight = weight
        self.mark = mark


@dataclass
class Stats:
    times: list = field(default_factory=list)
    users: set = field(default_factory=set)
    worst: Level = Level.DEBUG


class Encoder(json.JSONEncoder):
    def default(self, o):
        if is_dataclass(o):
            return asdict(o)
        if isinstance(o, Enum):
            return o.name
        return sorted(o) if isinstance(o, set) else super().default(o)


def primed(fn):
    @wraps(fn)
    def start(*a, **k):
        g = fn(*a, **k)
        next(g)
        return g
    return start


@primed
def broadcast(*targets):
    try:
        while True:
            item = yield
            for t in targets:
                t.send(item)
    finally:
        for t in targets:
            t.close()


@primed
def alarm(least=Level.WARN):
    while record := (yield):
        if record["level"].weight >= least.weight:
            print("{level.mark} {user} {ms}ms".format_map(record), "ABC"[bisect([50, 200], record["ms"])])


@primed
def collect(into):
    try:
        while True:
            r = yield
            stats = into.setdefault(r.get("app", "?"), Stats())
            insort(stats.times, r["ms"])
            stats.users.add(r["user"])
            stats.worst = max(stats.worst, r["level"], key=lambda level: level.value)
    except GeneratorExit:
        print(json.dumps(into, cls=Encoder, separators=(",", ":")))


pipe = broadcast(alarm(), collect({}))
for number, line in enumerate(sys.stdin):
    try:
        record = json.loads(line)
        pipe.send({**record, "level": Level.__members__.get(record["level"], Level.DEBUG)})
    except json.JSONDecodeError as e:
        print(number, e.msg, e.colno)
pipe.close()
