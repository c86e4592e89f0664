"""The parsers of JSON, numbers and formats, on damaged text. Each line is a digest of many results and messages."""

import json
import random

random.seed(9)
PIECES = [*'{}[]:,"\\ .-+_0123456789eExXjuU%#<>^=!\n\t', "null", "NaN", "inf", "\\ud83d", "\\u00e9", "é", "٣", "語"]


def damaged(text):
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(text))
        text = text[:start] + "".join(random.choices(PIECES, k=random.randint(0, 2))) + text[start + random.randint(0, 2) :]
    return text


def survey(parse, *samples):
    digest = failures = 0
    for _ in range(1500):
        try:
            result = repr(parse(damaged(random.choice(samples))))
        except (ValueError, TypeError, OverflowError) as error:
            result = f"{type(error).__name__}: {error}"
            failures += 1
        for letter in result[:200]:
            digest = (digest * 131 + ord(letter)) % 1_000_000_007
    print(samples[0], failures, digest)


survey(json.loads, '{"a": [1, -2.5e3, true], "b": {"c": null}}', '["\\ud83d\\ude00\\n", "x", {}, []]', "-Infinity")
survey(int, "-1_000", " 123456789012345678901234567890 ")
survey(lambda text: int(text, 0), "0x_fF", "0b101", "-0o17", "00")
survey(float, "1_0.5e-3", "-inf", ".5")
survey(float.fromhex, "-0x1.8p3", "a.bp-9")
survey(complex, "(1+2j)", "-j", "1e3-infj")
survey(lambda spec: format(-1234.5678, spec), "*>+9,.2f", "#.3g", "z8e")
survey(lambda spec: format(1234567, spec), "#9_x", "=+9,d")
survey(lambda spec: format("text", spec), "^9.2s")
survey(lambda template: template % (12, 2.5), "%-5d|%+.2f", "%#x %s")
