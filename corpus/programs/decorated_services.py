import functools
import time
from contextlib import contextmanager


def retry(func=None, *, times=3, on=(Exception,)):
    if func is None:
        return functools.partial(retry, times=times, on=on)

    @functools.wraps(func)
    def wrapper(*args, **kwargs):
        for attempt in range(1, times + 1):
            try:
                return func(*args, **kwargs)
            except on as exc:
                last = exc
                print(f"  {func.__name__} attempt {attempt}: {exc!r}")
        raise RuntimeError("gave up") from last
    return wrapper


class counted:
    def __init__(self, func):
        functools.update_wrapper(self, func)
        self.func, self.calls = func, 0

    def __call__(self, *args, **kwargs):
        self.calls += 1
        return self.func(*args, **kwargs)


def memo(func):
    def inner(*args, **kwargs):
        key = (args, tuple(sorted(kwargs.items())))
        if key not in inner.cache:
            inner.cache[key] = func(*args, **kwargs)
        return inner.cache[key]
    inner.cache = {}
    return inner


def singleton(cls):
    instances = {}

    def get(*args):
        if cls not in instances:
            instances[cls] = cls(*args)
        return instances[cls]
    return get


@singleton
class Clock:
    ticks = 0


@contextmanager
def section(title):
    start = time.perf_counter()
    print(title.center(20, "="))
    try:
        yield Clock()
    finally:
        Clock().ticks += 1
        assert time.perf_counter() >= start


@retry(times=2, on=(ConnectionError, TimeoutError))
def fetch(url, replies=iter([TimeoutError("slow"), "body", ConnectionResetError(104, "reset"), TimeoutError()])):
    if isinstance(reply := next(replies), Exception):
        raise reply
    return url + ":" + reply


@memo
@counted
def paths(r, c, step=1):
    return 1 if min(r, c) <= 0 else paths(r - step, c, step=step) + paths(r, c - step, step=step)


with section("net") as clock, section("inner"):
    print(fetch("a"))
    try:
        fetch(url="b")
    except RuntimeError as e:
        print(e, repr(e.__cause__))
print(paths(9, 9), len(paths.cache), clock.ticks, retry(len)("abc"))
