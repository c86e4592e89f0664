"""A bare `raise` in another function lets an exception outlive its handler, with the frames that it holds."""


def started(name):
    def body():
        try:
            yield
        finally:
            print("closed", name)

    generator = body()
    next(generator)
    return generator


def again():
    raise


def relay():
    mine = started("relay")
    try:
        again()
    except KeyError:
        print("caught again", mine is None)


def handle():
    try:
        raise KeyError
    except KeyError:
        relay()
        print("relayed")
    print("handled")


handle()
