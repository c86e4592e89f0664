def returned():
    class Returned:  # error: [dynamic-shape]
        pass

    return Returned()


def recursive(depth):
    class Level:  # error: [dynamic-shape]
        value = depth

    if depth:
        recursive(depth - 1)
    return Level.value


def hidden(number):
    class Hidden:  # error: [dynamic-shape]
        value = number

    return lambda: Hidden.value


def suspended(number):
    class Suspended:  # error: [dynamic-shape]
        value = number

    yield 0
    yield Suspended.value


def extended():
    class Extended:  # error: [dynamic-shape]
        pass

    print(hasattr(Extended, "late"))
    Extended.late = 1


for number in range(2):
    print(returned(), recursive(number), hidden(number)(), list(suspended(number)), extended())
