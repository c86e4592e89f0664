"""print, input, the standard streams and their redirection."""

import contextlib
import io
import sys


class Loud:
    def __str__(self):
        print("<str>", end="")
        return "loud"


class Recorder:
    def __init__(self):
        self.calls = []

    def write(self, text):
        self.calls.append(text)

    def flush(self):
        self.calls.append("flush")


print()
print(1, Loud(), 2.5, None, sep="|", end="!\n")
print(*range(3), *["a"], sep=None, end=None, flush=True)
print(*[])
print(
    sys.stdout.write("é語\n"), sys.stdout.name, sys.stdout.fileno(), sys.stdin.readable(), sys.stdout.closed
)
sys.stdout.flush()
sys.stdout.buffer.write(b"raw\n")
print("unseen", file=sys.stderr)

recorder = Recorder()
print("a", 1, file=recorder, flush=True)
sys.stdout = recorder
print("b", end="")
sys.stdout = sys.__stdout__
print(recorder.calls)
with contextlib.redirect_stdout(io.StringIO()) as captured:
    print("inside", 1)
print(repr(captured.getvalue()))

print(
    repr(input("prompt> ")),
    repr(sys.stdin.readline()),
    repr(sys.stdin.read(2)),
    next(sys.stdin),
    sys.stdin.readlines(),
)
try:
    input()
except EOFError as error:
    print(error)
for wrong in (
    lambda: print(1, sep=2),
    lambda: print("\ud800"),
    lambda: sys.stdout.write(b"x"),
    lambda: sys.stdout.read(),
):
    try:
        wrong()
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)
print(
    sys.maxsize,
    sys.byteorder,
    sys.version_info >= (3, 8),
    sys.version_info[0],
    sys.float_info.epsilon,
    sys.intern("a"),
)
