"""Each call's argument types get a specialisation, and annotations change nothing."""


def double(x: float):  # infers: (x: float) -> float; (x: int) -> int; (x: str) -> str
    return x + x


def first(items):  # infers: (items: list[int]) -> int; (items: list[str]) -> str
    return items[0]


def total(values):  # infers: (values: list[float]) -> int | float
    result = 0
    for value in values:
        result += value
    return result


def reused(text):  # infers: (text: str) -> int
    text = text.split()
    text = len(text)
    return text


def narrowed(value):  # infers: (value: int | str | None) -> int
    if value is None:
        return 0
    return len(value) if isinstance(value, str) else value


def square(n):  # infers: (n: int) -> int
    return n**2


def path(steps, so_far=()):  # infers: (steps: int, so_far: tuple[int, ...]) -> tuple[int, ...]
    return path(steps - 1, (*so_far, steps)) if steps else so_far


def unused(x):  # infers:
    return eval(x)


print(double(1), double(0.5), double("a"), first([1]), first(["a"]), total([0.5]), reused("a b"))
print([narrowed(value) for value in [1, "a", None]], square(3), path(3))
