import functools
import operator

from argument_lifetimes import Loud, capture, collect, delete, drive, fail, first_of, order, rebind


def interpreted(first, second):
    first = None
    local = Loud("local")
    print("interpreted", local.name)


class Adder:
    __add__ = order


def from_outside():
    rebind(Loud("a"))
    delete(Loud("a"), third=Loud("c"), second=Loud("b"))
    order(Loud("a"), Loud("b"))
    order(second=Loud("b"), first=Loud("a"))
    collect(Loud("a"), Loud("b"), key=Loud("c"))
    capture(Loud("a"))
    print(first_of((1, Loud("a")), Loud("b")))
    Loud("a").forget(Loud("b"))
    print(Loud("a").keep(Loud("b")), Loud("c").size())
    [Loud("a").forget][0](Loud("b"))
    delete(*[Loud("a"), Loud("b")], **{"third": Loud("c")})
    held = Loud("held")
    rebind(held)
    print(held.name)
    # These hold on to the arguments themselves.
    operator.call(rebind, Loud("a"))
    functools.partial(rebind)(Loud("a"))
    functools.partial(order, held)(Loud("a"))
    order(Adder() + Loud("a"), held)
    try:
        fail(Loud("a"))
    except ValueError as error:
        print(error)
    print("handled")


for _ in range(3):
    drive(Loud, interpreted)
    from_outside()
