"""On some versions `contextlib` leaves an exception in a cycle, and with it the frames that it has left."""

import contextlib
import gc


class Loud:
    def __del__(self):
        print("gone")


@contextlib.contextmanager
def forgiving():
    try:
        yield
    except KeyError:
        pass


def forgiven():
    local = Loud()
    with forgiving():
        raise KeyError


def partly_suppressed():
    local = Loud()
    with contextlib.suppress(ExceptionGroup), contextlib.suppress(KeyError):
        raise ExceptionGroup("both", [KeyError(), ValueError()])


gc.disable()
for case in forgiven, partly_suppressed:
    case()
    print("returned")
    gc.collect()
    print("collected")
