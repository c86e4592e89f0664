import contextlib
import importlib
import os
import signal
import sys
import threading
import traceback
import warnings

import frames

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    list(map(lambda _: frames.calls_deprecated(), [0]))
print([(os.path.basename(each.filename), each.lineno) for each in caught])
print(frames.inspects(50, 1, key=2))

try:
    frames.fails(2, "absent")
except KeyError as error:
    for frame, line in traceback.walk_tb(error.__traceback__.tb_next):
        print(frame.f_code.co_name, line, frame.f_lineno, dict(frame.f_locals), frame.f_back.f_code.co_name)


def through_here(levels):
    return frames.depth(levels, through_here)


def go_deep():
    print(frames.depth(150_000), through_here(70_000), sum(frames.nested(400)))


print(frames.depth(900), through_here(450))
sys.setrecursionlimit(200_000)
go_deep()
threading.stack_size(512 << 10)
thread = threading.Thread(target=go_deep)
thread.start()
thread.join()

log = []
generator = frames.collects(log)
print(next(generator), generator.send(1), generator.send(2), generator.send(3), generator.gi_frame.f_lineno)
print(generator.throw(KeyError()), generator.send("front"), next(generator, "end"), log, generator.gi_frame)


class Noisy:
    def __del__(self):
        log.append("died")


log.clear()
frames.lets_go(Noisy(), log)
frames.passes_on(Noisy, log)
print(log)

signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.02)
try:
    frames.spin(lambda *words: words and print(*words))
except KeyboardInterrupt:
    print("interrupted")

print(frames.builds(300_000), importlib.reload(frames).builds(12))
manager = contextlib.nullcontext(dict)
print(frames.unpack((manager, ([[(1, 2)]], {"key": 3}))))
