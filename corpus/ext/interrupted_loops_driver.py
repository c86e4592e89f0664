"""From 3.12 the jump that closes such a loop is outside the `try`, and versions differ in what follows from that."""

import signal

import interrupted_loops as module

signal.signal(signal.SIGALRM, signal.default_int_handler)
for loop in module.until_zero, module.skipping:
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    try:
        print(loop([1]))
    except KeyboardInterrupt:
        print("escaped")
