import contextlib
import io
import marshal
import os
import signal
import sys
import threading
import traceback

import interruptions as m


def show(call, *arguments):
    try:
        print(call(*arguments))
    except BaseException as error:
        while error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [(each.name, "interruptions." in each.filename and each.lineno) for each in frames]
            print(type(error).__name__, ours)
            error = error.__context__


def expire(*_):
    raise TimeoutError


print(m.spin(0), len(os.listdir("/proc/self/task")))
print(type(m.spin)(marshal.loads(marshal.dumps(m.spin.__code__)), vars(m))(0))
show(m.fail_deep, 8)

for function, argument in [(m.typo, 0), (m.typo, 1), (m.typo, 2), (m.typo, 3), (m.typo, 4), (m.unset, 0)]:
    try:
        function(argument)
    except (AttributeError, NameError) as error:
        with contextlib.redirect_stderr(io.StringIO()) as report:
            sys.__excepthook__(type(error), error, error.__traceback__)
        print(error.name, report.getvalue().splitlines()[-1])
        print(getattr(error, "obj", None) if argument > 1 else type(error))


def print_to_narrow_file(call):
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "cp1252")):
        call("\u0416")


show(print_to_narrow_file, m.chatter)
show(print_to_narrow_file, m.guarded)

signal.signal(signal.SIGVTALRM, expire)
for function in m.spin, m.nested, m.search:
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.03)
    show(function, 1)
try:
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.03)
    m.ping(200)
except TimeoutError:
    print("stopped")
signal.signal(signal.SIGVTALRM, signal.SIG_DFL)

threading.Timer(0.05, m.FLAGS.__setitem__, (0, False)).start()
m.watch_table()
threading.Timer(0.05, setattr, (m.Settings, "running", False)).start()
m.watch()
