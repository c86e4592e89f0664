__all__ = ["MILE", "triangle"]

MILE, HIDDEN = 1609, 0


def triangle(n: int) -> int:
    """
    >>> triangle(4)
    10
    """
    total = 0
    for step in range(n + 1):
        total += step
    return total


class Tally:
    pass
