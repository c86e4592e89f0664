SCALE = 1


def scaled(count):
    return [len(str(count)) * SCALE for _ in range(count)][-1] + SCALE + len(repr(count))
