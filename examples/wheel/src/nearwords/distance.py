"""The part that is worth compiling: it takes text, loops, and shares nothing with its callers."""


def edit_distance(left: str, right: str) -> int:
    """How many characters must be inserted, deleted or replaced to turn one text into the other."""
    previous = list(range(len(right) + 1))
    for row, wanted in enumerate(left, 1):
        current = [row]
        for column, found in enumerate(right):
            replaced = previous[column] + (wanted != found)
            current.append(min(replaced, previous[column + 1] + 1, current[column] + 1))
        previous = current
    return previous[-1]
