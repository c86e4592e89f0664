"""The parts of a group have its traceback, and so keep the variables of the functions that it has left."""


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("gone", self.name)


def fail():
    held = Noisy("in the raiser")
    raise ExceptionGroup("both", [KeyError(), ValueError()])


def passes_on():
    held = Noisy("between")
    try:
        fail()
    except* KeyError:
        print("handled")


def twice():
    try:
        passes_on()
    except* TypeError:
        pass


def keeps_part():
    held = Noisy("in the catcher")
    try:
        fail()
    except* KeyError as part:
        kept.append(part)
    except* ValueError:
        pass


try:
    twice()
except ExceptionGroup as group:
    print("caught", group)
print("after")

kept = []
keeps_part()
print("returned")
kept.clear()

try:
    fail()
except ExceptionGroup as group:
    kept.append(group.subgroup(KeyError))
print("split")
kept.clear()
print("end")
