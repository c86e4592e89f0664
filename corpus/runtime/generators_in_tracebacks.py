"""A suspended generator has no caller: a traceback holds it only for what was caught while it ran."""


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("del", self.name)


saved = []


def catch():
    try:
        [][0]
    except IndexError as error:
        saved.append(error)


def guarded(name):
    local = Noisy(name)
    try:
        yield from (1, 2)
    except KeyError:
        pass


def catching(name, catches_last=False):
    local = Noisy(name)
    catch()
    yield 1
    if catches_last:
        catch()


def leave_by_an_exception():
    try:
        for _ in guarded("closed"):
            try:
                [][0]
            finally:
                print("finally")
    except IndexError:
        print("caught")


def catch_between_steps():
    consumer = Noisy("consumer")
    for _ in guarded("exhausted"):
        catch()


def step_once(generator):
    stepper = Noisy("stepper")
    next(generator, None)


def step_to_the_end():
    generator = catching("finished")
    step_once(generator)
    print("stepped")
    step_once(generator)


def catch_in_the_last_step():
    consumer = Noisy("consumer")
    for _ in catching("finished", True):
        pass


def abandon():
    consumer = Noisy("consumer")
    for _ in catching("abandoned"):
        break


def throw_while_handling():
    generator = guarded("unstarted")
    try:
        try:
            raise KeyError(Noisy("handled"))
        finally:
            generator.throw(ValueError())
    except ValueError:
        print("caught")


CASES = leave_by_an_exception, catch_between_steps, step_to_the_end, catch_in_the_last_step, abandon
for case in *CASES, throw_while_handling:
    case()
    print("returned")
    saved.clear()
    print()
