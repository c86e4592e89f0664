"""Bytes that go to `sys.stdout.buffer` come out before the text that `sys.stdout` still holds."""

import sys

print("first text")
sys.stdout.buffer.write(b"first bytes\n")
sys.stdout.buffer.flush()
sys.stdout.buffer.write(b"second bytes\n")
sys.stdout.flush()
for number in range(110):
    print(number, "é" * 36)
    if number % 25 == 0 or number > 104:
        sys.stdout.buffer.write(b"<%d>\n" % number)
sys.stdout.write("long" * 2100 + "\n")
sys.stdout.buffer.write(b"after the long line\n")
