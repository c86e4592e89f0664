import sys

from ..units import MILE


def length(legs: int) -> int:
    return sum(leg * leg for leg in range(legs))


if __name__ == "__main__":
    print(__package__, __spec__.name, __file__, sys.argv, length(4) * MILE)
