import functools
import operator

from argument_lifetimes import Loud, capture, collect, delete, drive, fail, first_and_second, first_of
from argument_lifetimes import discard, order, pair, rebind, spread_many, swap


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


def spread_from_outside():
    for function in order, first_and_second, swap, lambda *values, **named: order(*values, **named):
        function(*(Loud("a"), Loud("b")))
        function(*[Loud("a"), Loud("b")])
        function(*map(Loud, "ab"))
        function(*[Loud("a")], second=Loud("b"))
        function(Loud("a"), **{"second": Loud("b")})
        function(**{"second": Loud("b"), "first": Loud("a")})
        functools.partial(function)(*[Loud("a")], second=Loud("b"))
    rebind(*[Loud("a")])
    rebind(*[Loud("a")], count=1)
    capture(*[Loud("a")])
    discard(**{"key": Loud("a")})
    discard(key=Loud("a"))
    Loud("a").keep(*[Loud("b")])
    Loud.keep(*[Loud("a")], other=Loud("b"))
    # The iterable calls the function too, before the call that spreads it.
    print(pair(*map(functools.partial(pair, second=held), [Loud("a")]), second=held))
    print(pair(*iter(functools.partial(pair, held, held), "heldheld"), first=held, second=held))


held = Loud("held")
for _ in range(3):
    drive(Loud, interpreted)
    from_outside()
    spread_from_outside()
    spread_many()
del held
