"""What exceptions hold, show and accept."""
import sys


class Custom(Exception):
    def __init__(self, code, *, detail=""):
        self.code = code


def attempt(action):
    try:
        action()
    except BaseException as error:
        print(type(error).__name__, error, error.args, error.__traceback__ is not None)


def throw(value, cause=None):
    raise value from cause


for error in (ValueError(), ValueError("a"), ValueError(1, "b"), KeyError("k"), KeyError(), Custom(3, detail="d")):
    print(repr(error), str(error), error.args, error.__cause__, error.__traceback__)
error = ValueError("old")
error.args = ["new", 2]
error.add_note("first")
error.extra = 5
print(error, error.__notes__, error.extra, hasattr(KeyError(), "__notes__"), error.with_traceback(None) is error)
print(StopIteration(1, 2).value, StopIteration().value, SystemExit(3).code, ImportError("m", name="n").name)
attempt(lambda: throw(5))
attempt(lambda: throw(KeyError, 5))
attempt(lambda: throw(EOFError, KeyError))
attempt(lambda: ValueError(a=1))
attempt(lambda: setattr(error, "__cause__", 1))
attempt(lambda: sys.exit("bye"))
attempt(lambda: [][0])
try:
    {}[1, 2]
except LookupError as caught:
    print(sys.exc_info()[0], sys.exc_info()[1] is caught, caught)
print(sys.exc_info(), issubclass(UserWarning, Exception), [cls.__name__ for cls in TabError.__mro__])
