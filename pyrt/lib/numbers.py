"""The numeric tower, for `isinstance`."""

from abc import ABCMeta

from _intrinsics import unsupported

__all__ = ["Complex", "Integral", "Number", "Rational", "Real"]


class Number(metaclass=ABCMeta):
    __slots__ = ()
    __registered__ = "Fraction complex float int"
    __hash__ = None


class Complex(Number):
    __slots__ = ()
    __registered__ = "Fraction complex float int"

    @classmethod
    def __init_subclass__(cls) -> None:
        unsupported("a subclass of a class in the numeric tower")


class Real(Complex):
    __slots__ = ()
    __registered__ = "Fraction float int"


class Rational(Real):
    __slots__ = ()
    __registered__ = "Fraction int"


class Integral(Rational):
    __slots__ = ()
    __registered__ = "int"
