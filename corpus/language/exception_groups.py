"""Exception groups and `except*`."""

def t(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)

import sys
def show(run):
    try: run()
    except BaseException as error: print("left:", repr(error), repr(error.__context__))
    else: print("nothing left")
def nested():
    raise ExceptionGroup("outer", [ValueError(1), ExceptionGroup("inner", [TypeError(2), ValueError(3)]), KeyError(4)])
def lone(): raise ValueError(0)
def interrupt(): raise BaseExceptionGroup("base", [KeyboardInterrupt(), ValueError(5)])
def handle(source, action):
    try: source()
    except* ValueError as group:
        print("values", repr(group), sys.exception() is group, group.__traceback__ is None)
        if action == "bare": raise
        if action == "named": raise group
        if action == "new": raise RuntimeError("new")
    except* (TypeError, OSError) as group: print("others", group.exceptions)
    else: print("else")
    finally: print("finally")
for source in nested, lone, interrupt, int:
    for action in "none", "bare", "named", "new":
        show(lambda: handle(source, action))

def wrong():
    try: nested()
    except* ExceptionGroup: pass
def in_generator():
    try: nested()
    except* LookupError:
        for i in range(3):
            if i: break
            yield i
    except* Exception as group: yield len(group.exceptions)
t(wrong, lambda: list(in_generator()))

class Coded(ExceptionGroup):
    def __new__(cls, message, errors, code):
        self = super().__new__(cls, message, errors)
        self.code = code
        return self
    def derive(self, errors): return Coded(self.message, errors, self.code)
coded = Coded("c", [ValueError(1), KeyError(2)], 7)
coded.add_note("note")
t(lambda: coded.split(KeyError), lambda: coded.subgroup(lambda e: e.args == (1,)).__notes__, lambda: coded.subgroup((OSError,)), lambda: coded.subgroup(Exception) is coded, lambda: str(coded), lambda: coded.split(3))
t(lambda: ExceptionGroup("a", []), lambda: ExceptionGroup(1, []), lambda: ExceptionGroup("a", {1}), lambda: ExceptionGroup("a", [1]), lambda: ExceptionGroup("a", [SystemExit()]), lambda: ExceptionGroup("a"), lambda: BaseExceptionGroup("a", (ValueError(),)))


def reraise_with_another_cause():
    try:
        raise ExceptionGroup("both", [ValueError(1), KeyError(2)]) from OSError()
    except* ValueError as part:
        part.__cause__ = None
        raise


try:
    reraise_with_another_cause()
except ExceptionGroup as error:
    print(repr(error), error.__cause__)
