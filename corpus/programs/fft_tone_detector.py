import cmath
import math

ROWS = (697, 770, 852, 941)
COLS = (1209, 1336, 1477)
KEYS = ["123", "456", "789", "*0#"]
RATE, N = 8000, 256


def fft(xs):
    n = len(xs)
    if n == 1:
        return xs
    even, odd = fft(xs[::2]), fft(xs[1::2])
    tw = [cmath.exp(-2j * cmath.pi * k / n) * odd[k] for k in range(n // 2)]
    return [e + t for e, t in zip(even, tw)] + [e - t for e, t in zip(even, tw)]


def tone(key):
    r, c = next((i, row.index(key)) for i, row in enumerate(KEYS) if key in row)
    return [sum(math.sin(math.tau * f * t / RATE) for f in (ROWS[r], COLS[c])) for t in range(N)]


def detect(samples):
    power = list(map(abs, fft(samples)))

    def strongest(freqs):
        return max(range(len(freqs)), key=lambda i: power[round(freqs[i] * N / RATE)])

    return KEYS[strongest(ROWS)][strongest(COLS)], max(power)


for key in "*2049#":
    found, peak = detect(tone(key))
    print(key, found, f"{20 * math.log10(peak):6.2f} dB")
