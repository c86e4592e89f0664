"""A traceback keeps the variables of its frames, whatever becomes of its exception."""

import gc
import sys


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("gone", self.name)


class Loud(Exception):
    def __del__(self):
        print("gone exception")


def fail(name):
    local = Noisy(name)
    raise Loud(local.name)


def pass_on(name):
    outer = Noisy(name + " outer")
    fail(name)
    return outer


print("-- kept in a variable")
try:
    pass_on("a")
except Loud as error:
    trace = error.__traceback__
    print(trace is error.__traceback__, trace is sys.exc_info()[2])
print("after")
trace = None

print("-- given to another exception")
try:
    fail("b")
except Loud as error:
    other = KeyError().with_traceback(error.__traceback__)
print("after")
try:
    raise other
except KeyError:
    print("raised")
other = None

print("-- the exception lets go of it")
try:
    fail("c")
except Loud as error:
    trace = error.__traceback__
    error.__traceback__ = None
    print("cleared")
    trace = None
    print("dropped")

print("-- it does not get later frames")
traces = []


def relay():
    mine = Noisy("relay")
    try:
        fail("d")
    except Loud:
        traces.append(sys.exc_info()[2])
        raise
    return mine


def again(error):
    late = Noisy("late")
    try:
        raise error
    finally:
        error = None


try:
    relay()
except Loud as error:
    print(traces[0] is error.__traceback__)
    try:
        again(error)
    except Loud:
        pass
print("after")
traces.clear()

print("-- the catching function has returned")


def catch():
    mine = Noisy("catcher")
    try:
        fail("e")
    except Loud as error:
        traces.append(error.__traceback__)
    return mine.name


print(catch())
traces.clear()

print("-- kept by a manager")


class Keeper:
    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        self.trace = trace
        return True


with Keeper() as keeper:
    fail("f")
print("after")
keeper = None

print("-- in a cycle with its frame")


def cycle():
    try:
        fail("g")
    except Loud as error:
        trace = error.__traceback__
    return trace is not None


gc.disable()
print(cycle())
gc.collect()
gc.enable()

print("-- caught by a generator, and then again")
errors = []


def catcher():
    mine = Noisy("generator")
    try:
        raise KeyError
    except KeyError as error:
        errors.append(error)
    yield mine.name


paused = catcher()
next(paused)
try:
    raise errors[0]
except KeyError:
    pass
next(paused, None)
paused = None
print("after")
errors.clear()

print("-- caught by a function, and then by a generator")


def store():
    mine = Noisy("store")
    try:
        raise KeyError
    except KeyError as error:
        errors.append(error)


def replace():
    try:
        raise errors.pop()
        yield
    finally:
        raise ValueError


def store_and_replace():
    mine = Noisy("caller")
    store()
    next(replace())


try:
    store_and_replace()
except ValueError:
    print("caught")

print("-- a generator refuses to close")


def stubborn(keeps, waits_in_handler):
    mine = Noisy("stubborn")
    try:
        yield
    except GeneratorExit:
        if keeps:
            traces.append(sys.exc_info()[2])
        if waits_in_handler:
            yield
    yield mine.name


for keeps in False, True:
    for waits_in_handler in False, True:
        next(stubborn(keeps, waits_in_handler))
        print("dropped")
        traces.clear()
        print("cleared")


def deaf():
    theirs = Noisy("delegate")
    yield theirs.name


def in_expression(keeps):
    mine = Noisy("variable")
    try:
        yield
    except GeneratorExit:
        if keeps:
            traces.append(sys.exc_info()[2])
        print(Noisy("operand"), (yield), mine)


def in_delegation(keeps):
    mine = Noisy("variable")
    try:
        yield
    except GeneratorExit:
        if keeps:
            traces.append(sys.exc_info()[2])
        yield from deaf()
        print(mine)


def with_cause(keeps):
    mine = Noisy("variable")
    try:
        yield
    except GeneratorExit:
        pass
    try:
        raise KeyError(Noisy("argument")) from Loud()
    except KeyError:
        if keeps:
            traces.append(sys.exc_info()[2])
        yield mine.name


def with_name_deleted(keeps):
    mine = Noisy("variable")
    try:
        yield
    except GeneratorExit as error:
        if keeps:
            traces.append(error.__traceback__)
        del error
        yield mine.name


for refuser in in_expression, in_delegation, with_cause, with_name_deleted:
    for keeps in False, True:
        next(refuser(keeps))
        print("dropped")
        traces.clear()
        print("cleared")


def revived():
    itself = yield
    try:
        yield
    except GeneratorExit:
        generators.append(itself)
        yield
        yield repr(sys.exception())


generators = [revived()]
next(generators[0])
generators[0].send(generators.pop())
gc.collect()
print(next(generators.pop()))
gc.collect()


class Manager(Noisy):
    def __enter__(self):
        pass

    def __exit__(self, *details):
        pass


def stubborn_in_cycle():
    try:
        yield
    finally:
        with Manager("manager"):
            yield


gc.disable()
next(stubborn_in_cycle())
print("dropped")
gc.collect()
gc.enable()

print("-- the frames of an earlier catch die first")


def catch_again():
    mine = Noisy("second catch")
    try:
        raise errors.pop()
    except KeyError as error:
        errors.append(error)


def apart():
    catch_again()
    yield


def catch_twice():
    mine = Noisy("first catch")
    store()
    traces.append(apart())
    next(traces[0])


catch_twice()
errors.clear()
traces.clear()

print("-- it closes the generator whose frame it holds")


def fail_holding(generator):
    after = Noisy("callee")
    generator, after = generator.pop(), after
    raise KeyError


def owned(itself):
    mine = Noisy("owned")
    try:
        fail_holding(itself)
    except KeyError as error:
        errors.append(error)
    try:
        yield
    finally:
        print("closing")


traces.append(owned(traces))
next(traces[0])
print("suspended")
errors.clear()

print("-- long chains")
one = KeyError()
for _ in range(200_000):
    try:
        raise one
    except KeyError:
        trace = one.__traceback__
one = trace = None


def link(previous):
    raise KeyError


last = None
for _ in range(200_000):
    try:
        link(last)
    except KeyError as error:
        last = error.__traceback__
last = None
print("end")
