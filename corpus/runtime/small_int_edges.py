"""The inline integer paths agree with the runtime at the edges of a word."""

MODULUS = 2**89 - 1


def edges():
    values = [0, 1, 2, 3, 7, 1000]
    for bits in (31, 32, 33, 61, 62, 63, 64):
        values += [2**bits - 1, 2**bits, 2**bits + 1]
    return values + [-value for value in values]


def digest(results):
    total = 0
    for result in results:
        total = (total * 1_000_003 + result) % MODULUS
    return total


def main():
    values = edges()
    for a in values:
        results = [a // 1, a % 1, a // 8, a % 8, a // 10, a % 10, a // -3, a % -3, a // 2**61, a % 2**61]
        results += [a + 1, 1 - a, 3 * a, a * -2, a & 255, a | -256, a ^ 5, a << 1, a >> 1, a >> 70]
        for b in values:
            results += [a + b, a - b, a * b, a & b, a | b, a ^ b, int(a < b), int(a <= b), int(a == b)]
            if b != 0:
                results += [a // b, a % b]
        for count in (0, 1, 30, 61, 62, 63, 64, 65):
            results += [a << count, a >> count]
        print(a, digest(results))


main()
