"""Without any `__del__`, a kept exception still holds the generators of the functions that were running."""


def started(name):
    def closing():
        try:
            yield
        finally:
            print("closed", name)

    generator = closing()
    next(generator)
    return generator


def catch():
    generator = started("in the catcher")
    try:
        raise ValueError
    except ValueError as error:
        return error


def call():
    generator = started("in its caller")
    return catch()


kept = call()
print("returned")
del kept
print("end")
