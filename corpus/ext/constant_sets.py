def small():
    return [each for each in {0, 32, 8, 16, 24}], {8, 0, 16}, {-1, -2, 64, 1 << 61, 2**64}


def grown():
    numbers = {40, 8, 72, 104, 136, 168, 200, 232, 0, 32, 64, 96, 128}
    numbers.update((256, 264, 9))
    numbers.discard(8)
    return numbers


def equal_but_not_the_same():
    return {16, 8, 0}, {0.0, 16.0, 8.0}, {True, 9, 17}, {(8, 1), (0, (2.5, 3)), 2j}, 8 in {24, 8, 0}


MODULE_LEVEL = {7, 15, 23, 31, 39}
