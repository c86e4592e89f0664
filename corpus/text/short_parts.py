"""Slices, affixes and joins of strings on both sides of the length that fits in a word."""

texts = [word[:size] for word in ("abcabcabca", "aé\0ÿaé\0ÿaé", "aжbжaжbжaж") for size in (0, 1, 2, 6, 7, 8, 10)]
for text in texts:
    bounds = range(-2, len(text) + 3)
    parts = [text[start:end] for start in bounds for end in bounds]
    starts = sum(text.startswith(part, start) * (start + 3) for part in parts for start in bounds)
    ends = sum(text.endswith(part, start) * (start + 3) for part in parts for start in bounds)
    joined = "".join(parts) + "é".join(parts) + ", ".join(parts)
    grown = ""
    for part in parts:
        grown += part
    print(ascii(text[::-1]), ascii(text.replace("a", "")), starts, ends, sum(map(ord, joined)), grown.isascii())
    print(grown == "".join(parts), (joined + "語😀" + joined).encode().decode() == joined + "語😀" + joined)
