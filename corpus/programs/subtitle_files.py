import os
import sys
from io import StringIO

NAME = "subtitle_files.tmp"
SOURCE = """1\r\n00:00:01,500 --> 00:00:03,000\r\nHello, <i>wörld</i>!\r\n\r\n2\r\n00:00:59,900 --> 00:01:02,250\r\nTwo\r\nlines\r\n"""


def blocks(file):
    while block := list(iter(lambda: file.readline().rstrip(), "")):
        yield block


def to_ms(stamp):
    clock, ms = stamp.rsplit(",", 1)
    return sum(int(x) * 60 ** i for i, x in enumerate(clock.split(":")[::-1])) * 1000 + int(ms)


def to_stamp(ms):
    parts = []
    for base in 1000, 60, 60, 100:
        ms, part = divmod(round(ms), base)
        parts.insert(0, part)
    return "{:02}:{:02}:{:02}.{:03}".format(*parts)


def strip_tags(line):
    head, *rest = line.split("<")
    return head + "".join(piece.partition(">")[2] for piece in rest)


with open(NAME, "wb") as raw:
    print("wrote", raw.write(SOURCE.encode("utf-8-sig")))
out = StringIO()
try:
    with open(NAME, encoding="utf-8-sig") as file:
        for number, times, *text in blocks(file):
            start, end = (to_ms(t.strip()) * 25 / 24 for t in times.split("-->"))
            print(f"#{int(number):03d}", to_stamp(start), to_stamp(end), file=out)
            out.writelines(f"\t{strip_tags(line)!a}\n" for line in text)
    with open(NAME, "a+", encoding="utf-8", newline="") as file:
        file.write("end")
        file.seek(0)
        print(file.readlines()[-2:], file.closed)
    file.read()
except ValueError as error:
    print(error)
finally:
    os.remove(NAME)
out.seek(0)
sys.stdout.write(out.read().expandtabs(4))
try:
    open(NAME)
except IOError as error:
    print(type(error).__name__, error.strerror, error)
