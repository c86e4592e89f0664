"""Bytes cross by conversion, containers as copies where nobody can tell, and output stays in order."""
import argparse
import base64
import calendar
import difflib
import hashlib
import pprint
import string
import struct
import sys
import time
import unicodedata
import zlib
from urllib import parse

packed = struct.pack(">hd?3s", -2, 0.5, True, b"abc")
print(packed + b"!", struct.unpack(">hd?3s", packed), struct.calcsize("<q"), struct.unpack_from(">h", bytearray(packed)))
header = struct.Struct("<BQ")
print(header.unpack(header.pack(1, 2**64 - 1)), header.size, list(struct.iter_unpack("B", b"ab")))
digest = hashlib.sha256(b"a")
digest.update(bytearray(b"b"))
print(digest.hexdigest()[:8], int.from_bytes(digest.digest()[:2], "big"), hashlib.md5(b"").hexdigest().startswith("d4"))
print(base64.b64decode(base64.b64encode("é".encode())).decode(), zlib.crc32(b"a") & 0xFF)
print(zlib.decompress(zlib.compress(b"x" * 300)).count(b"x"), unicodedata.name("é").lower().split())

words = ["apple", "ample", "maple"]
print(difflib.get_close_matches("appel", words), parse.urlencode({"q": "a b", "n": 10**30}), parse.quote("a/é"))
print("before", end=" ")
pprint.pprint({"words": words, "nested": ([{"n": (1, None)}] * 2,)}, width=40)
print("after", end=" ")
calendar.prmonth(2024, 2)
print(calendar.monthrange(2024, 2)[1] + 1, list(calendar.day_abbr)[:2], calendar.isleap(2100))
print(string.Template("$a-$b").substitute(a=1, b="two"), time.strftime("%Y", time.gmtime(0)))

sys.argv[:] = ["tool", "--count", "3", "b"]
parser = argparse.ArgumentParser()
parser.add_argument("--count", type=int, default=1)
parser.add_argument("mode", choices=["a", "b"])
options = parser.parse_args()
print(options, parser.prog, [options.mode] * options.count, sum(range(options.count)))
try:
    parser.parse_args(["--count", "x"])
except SystemExit as error:
    print("status", error.code)
