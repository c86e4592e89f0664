import contextlib
import io
import json
import os
import signal
import subprocess
import sys

import handlers as m

narrow = io.TextIOWrapper(io.BytesIO(), "ascii")
for stream in (io.StringIO(), narrow, narrow):
    with contextlib.redirect_stdout(stream), contextlib.redirect_stderr(io.StringIO()) as errors:
        m.parse_all("1 x 2")
    print(errors.getvalue().split(), stream.tell() if stream is not narrow else "")
    if errors.getvalue().count("Unicode"):
        narrow.close()

try:
    m.shout('[1, 2]\n{"a": }')
except json.JSONDecodeError as error:
    print(error, error.pos, error.doc)
try:
    m.look_up(2)
except KeyError as error:
    print(error, error.args[0][0] is m.Suit.HEARTS)

signal.signal(signal.SIGINT, signal.default_int_handler)
with subprocess.Popen(["sh", "-c", f"sleep 0.5; kill -INT {os.getpid()}"]):
    print(m.stoppable(1))
print(m.deep(3000), sys.getrecursionlimit(), m.triangle(10), m.triangle(True))
