"""A root resumes the generators below it out of line when they are of many kinds."""


def leaf():
    received = yield "leaf"
    if received == "fail":
        raise KeyError(received)
    return received


def doubling(below):
    return 2 * (yield from below)


def catching(below):
    try:
        return (yield from below)
    except KeyError as error:
        yield f"caught {error}"
        return "recovered"


def closing(below):
    try:
        return (yield from below)
    finally:
        print("closing")


def announcing(below):
    yield "before"
    result = yield from below
    yield f"after {result}"
    return result


def root(below):
    print("result", (yield from below))


def chain(started):
    below = announcing(catching(closing(doubling(leaf()))))
    if started:
        print(next(below))
    return root(below)


for started in False, True:
    for action in "send", "fail", "throw", "close":
        generator = chain(started)
        while next(generator) != "leaf":
            pass
        if action == "close":
            generator.close()
        else:
            print(generator.throw(KeyError("thrown")) if action == "throw" else generator.send(action))
        print(list(generator))
