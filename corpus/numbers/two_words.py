"""Integers around the sizes where their representation, their arithmetic or their printing changes method."""

values = [sign * ((1 << bits) + nudge) for bits in (0, 62, 63, 64, 126, 127, 128) for nudge in (-1, 0, 1) for sign in (1, -1)]
total = 0
for a in values:
    results = [a << count for count in (0, 1, 63, 64, 127, 128)] + [a >> count for count in (0, 1, 64, 127, 128, 1 << 100)]
    for b in values:
        results += [a + b, a - b, a * b, a & b, a | b, a ^ b]
        if b:
            results += [a // b, a % b]
    for result in results:
        total = (total * 31 + hash(result) + len(str(result))) % 1000000007
    print(a, total)

print(all(int(str(n)) == n and str(n) == format(n, "1d") for n in range(-3, 10_000_100, 37)))
print([str(10**places + nudge) for places in range(9) for nudge in (-1, 0)])
for digits, base in [("0101", 2), ("7fffffffffffffff", 16), ("8000000000000000", 16), ("0b1", 16), ("0b1", 2), ("Zz", 36)]:
    print(int(digits, base))
