"""The loop that `pipeline.py` and `fluent.py` should become."""

import sys


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 30_000_000
    total = 0
    for n in range(count):
        mixed = n * 7 + 3
        if mixed % 3 != 0:
            halved = mixed // 2
            if halved % 5 != 1:
                total += halved & 1023
    print(total)


main()
