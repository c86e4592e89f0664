import contextlib
import io
import signal
import sys
import threading
import traceback

import effects as m


def show(call, *arguments):
    try:
        print(call(*arguments))
    except BaseException as error:
        while error:
            frames = [
                (frame.name, frame.lineno, frame.line) for frame in traceback.extract_tb(error.__traceback__)
            ]
            print(repr(error), vars(error), getattr(error, "code", None), frames[-3:])
            error = error.__cause__


for limit in (3, 5, 3):
    show(m.divide_all, limit)
show(m.descend, 500)
try:
    m.descend(5000)
except RecursionError:
    sys.setrecursionlimit(10_000)
    show(m.descend, 5000)

show(m.report, 1)
sys.argv.append("more")
with contextlib.redirect_stdout(io.StringIO()) as captured:
    m.report(2)
print(repr(captured.getvalue()))
show(m.report, 3)
show(m.leave, 3)

captured.close()
try:
    with contextlib.redirect_stdout(captured):
        m.report(1)
except ValueError as error:
    print(error)


def interrupt():
    """Runs only if the endless call lets other threads run."""
    print(m.descend(10))
    signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)


signal.signal(signal.SIGUSR1, signal.default_int_handler)
try:
    threading.Timer(0.05, interrupt).start()
    m.spin(1)
except KeyboardInterrupt:
    print("interrupted")
print(m.spin(0))
threading.Timer(0.05, setattr, (m, "WAITING", False)).start()
print(m.wait())
threading.Thread(target=m.spin, args=(1,), daemon=True).start()
