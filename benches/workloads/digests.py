"""Checksums and ciphers on bytes: SHA-256, CRC-32 with a table made on import, RC4 and Base64."""

import sys

MASK = 0xFFFFFFFF
ALPHABET = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
PRIMES = [n for n in range(2, 312) if all(n % d for d in range(2, n))]
ROUND_KEYS = [int(p ** (1 / 3) % 1 * 2**32) for p in PRIMES]
CRC_TABLE = []
for entry in range(256):
    for _ in range(8):
        entry = entry >> 1 ^ 0xEDB88320 if entry & 1 else entry >> 1
    CRC_TABLE.append(entry)
blocks_done = 0


def rotate(x, n):
    return (x >> n | x << 32 - n) & MASK


def compress(state, block):
    global blocks_done
    blocks_done += 1
    w = [int.from_bytes(block[i : i + 4], "big") for i in range(0, 64, 4)]
    for i in range(16, 64):
        s0 = rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ w[i - 15] >> 3
        s1 = rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ w[i - 2] >> 10
        w.append((w[i - 16] + s0 + w[i - 7] + s1) & MASK)
    a, b, c, d, e, f, g, h = state
    for key, word in zip(ROUND_KEYS, w):
        t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + (e & f ^ ~e & g) + key + word
        t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + (a & b ^ a & c ^ b & c)
        a, b, c, d, e, f, g, h = (t1 + t2) & MASK, a, b, c, (d + t1) & MASK, e, f, g
    return [(x + y) & MASK for x, y in zip(state, (a, b, c, d, e, f, g, h))]


def sha256(message):
    padded = message + b"\x80" + bytes((55 - len(message)) % 64) + (8 * len(message)).to_bytes(8, "big")
    state = [int(p**0.5 % 1 * 2**32) for p in PRIMES[:8]]
    for start in range(0, len(padded), 64):
        state = compress(state, padded[start : start + 64])
    return b"".join(x.to_bytes(4, "big") for x in state)


def crc32(data):
    crc = MASK
    for byte in data:
        crc = CRC_TABLE[(crc ^ byte) & 0xFF] ^ crc >> 8
    return crc ^ MASK


def key_stream(key):
    box, j = list(range(256)), 0
    for i in range(256):
        j = (j + box[i] + key[i % len(key)]) % 256
        box[i], box[j] = box[j], box[i]
    i = j = 0
    while True:
        i = (i + 1) % 256
        j = (j + box[i]) % 256
        box[i], box[j] = box[j], box[i]
        yield box[(box[i] + box[j]) % 256]


def base64(data):
    out = bytearray()
    for start in range(0, len(data) - 2, 3):
        group = int.from_bytes(data[start : start + 3], "big")
        out.extend(ALPHABET[group >> shift & 63] for shift in (18, 12, 6, 0))
    return out.decode("ascii")


def main():
    data, key = bytes(range(256)) * 60, b"key"
    for _ in range(int(sys.argv[1]) if len(sys.argv) > 1 else 30):
        data = bytes(x ^ y for x, y in zip(data, key_stream(key)))
        key = sha256(data + base64(data)[:99].encode()) + crc32(data).to_bytes(4, "little")
    print(key.hex(), blocks_done, sha256(b"abc").hex()[:16])


if __name__ == "__main__":
    main()
