"""The "Did you mean" at the end of an error message."""

EDIT_COST = 2
CASE_COST = 1
LONGEST_DIFFERENCE = 40


def suggestion(wrong: str, names: str) -> str:
    """Offer the first of the nearest names, if about two thirds of it is right."""
    hint, least = "", 0
    for name in names.split():
        given, meant = wrong.encode(), name.encode()
        cost = _distance(given, meant)
        if 0 < cost <= (len(given) + len(meant) + 3) * EDIT_COST // 6 and (not hint or cost < least):
            hint, least = f". Did you mean '{name}'?", cost
    return hint


def _distance(left: bytes, right: bytes) -> int:
    """The cost of editing one into the other, or -1 if they differ over too long a stretch."""
    while left and right and left[0] == right[0]:
        left, right = left[1:], right[1:]
    while left and right and left[-1] == right[-1]:
        left, right = left[:-1], right[:-1]
    if left and right and max(len(left), len(right)) > LONGEST_DIFFERENCE:
        return -1
    lower_left, lower_right = left.lower(), right.lower()
    row = [EDIT_COST * j for j in range(len(right) + 1)]
    for i in range(len(left)):
        above, row = row, [row[0] + EDIT_COST]
        for j in range(len(right)):
            change = 0 if left[i] == right[j] else CASE_COST if lower_left[i] == lower_right[j] else EDIT_COST
            row.append(min(above[j] + change, min(above[j + 1], row[j]) + EDIT_COST))
    return row[-1]
