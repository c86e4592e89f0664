"""A list has no storage while it is being sorted."""


def meddle(change):
    items = [3, 1, 2]

    def key(item):
        for _ in range(2):
            change(items)
        return item

    try:
        items.sort(key=key)
    except (ValueError, IndexError) as error:
        print(repr(error))
    return items


def append(items):
    for item in range(9):
        items.append(item)


def append_and_pop(items):
    for item in range(2):
        items.append(item)
        items.pop()


def pop(items):
    while True:
        items.pop()


def extend(items):
    for item in range(2):
        items += [item]
        items[0] = len(items)
