"""What a class statement does when it runs."""

from abc import ABC, abstractmethod
from functools import total_ordering


class Named:
    def __set_name__(self, owner, name):
        self.name = name
        print("named", owner.__name__, name)

    def __get__(self, instance, owner):
        return self.name.upper()


class Base:
    def __init_subclass__(cls, tag="none", **kwargs):
        super().__init_subclass__(**kwargs)
        print("subclass", cls.__qualname__, tag)

    def __class_getitem__(cls, item):
        return f"{cls.__name__}[{item}]"


def announce(cls):
    print("decorated", cls.__name__)
    return cls


@announce
class Child(Base, tag="t"):
    """Its documentation."""

    label = Named()
    __secret = 4

    class Inner(Base):
        pass

    def reveal(self):
        self.__own = self.__secret + 1
        return self._Child__own, __class__.__name__


class Grandchild(Child, Child.Inner):
    def reveal(self):
        return super(Grandchild, self).reveal(), "again"


print(Child().label, Child[3], Child.__doc__, Grandchild().reveal(), [c.__name__ for c in Grandchild.__mro__])


class Shape(ABC):
    @abstractmethod
    def area(self): ...


class Square(Shape):
    def area(self):
        return 4

    def __add__(self, other):
        return "added"

    __radd__ = __add__


try:
    Shape()
except TypeError:
    print("abstract")
print(Square().area(), 1 + Square())
Square.area = lambda self: 9
print(Square().area())


@total_ordering
class Rank:
    def __init__(self, value):
        self.value = value

    def __eq__(self, other):
        return self.value == other.value

    def __le__(self, other):
        return self.value <= other.value


print([(Rank(n) < Rank(1), Rank(n) > Rank(1), Rank(n) >= Rank(1)) for n in range(3)], Rank.__hash__)


def local(step):
    class Counter:
        def __init__(self, start=step):
            self.value = start

        def next(self):
            return Counter(self.value + step)

    return Counter().next().next().value, Counter.__qualname__


print(local(5))
