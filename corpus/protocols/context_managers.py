"""`contextlib`."""
import io
from contextlib import ExitStack, closing, contextmanager, nullcontext, redirect_stdout, suppress


@contextmanager
def guard(name, swallow=False, fail=False):
    print("enter", name)
    try:
        yield name.upper()
    except KeyError as error:
        print(name, "sees", repr(error))
        if not swallow:
            raise
    finally:
        print("exit", name)
        if fail:
            raise ValueError(name)


@contextmanager
def yields(times):
    for n in range(times):
        yield n


def chain(error):
    return [] if error is None else [repr(error)] + chain(error.__context__)


def attempt(action):
    try:
        action()
    except Exception as error:
        print(chain(error))


def nested():
    with guard("a", swallow=True) as a, guard("b") as b:
        raise KeyError(a + b)
    with guard("c"):
        raise StopIteration("passes through")


def stacked():
    with ExitStack() as stack:
        print([stack.enter_context(guard(name, fail=name != "y")) for name in "xyz"])
        stack.callback(print, "callback", end="!\n")
        raise KeyError("body")


def counted(times):
    with yields(times):
        pass


@guard("decorator")
def decorated():
    print("inside")


attempt(nested)
attempt(stacked)
attempt(lambda: counted(0))
attempt(lambda: counted(2))
decorated()
decorated()
with ExitStack() as stack:
    stack.enter_context(guard("kept"))
    later = stack.pop_all()
print("still open")
later.close()
with suppress(KeyError, IndexError), nullcontext(3) as three:
    [][three]
with closing(n for n in "ab") as letters, redirect_stdout(io.StringIO()) as captured:
    print(next(letters))
print(repr(captured.getvalue()), list(letters))
print(type(ExitStack).__name__)
