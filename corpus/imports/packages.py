"""Packages, relative and circular imports, and `import *`."""

from typing import TYPE_CHECKING

import shop.parts.wheel
import shop.till as till
from shop import *
from shop.parts import wheel

if TYPE_CHECKING:
    import not_installed

print(__name__, shop.__name__, wheel.__name__, wheel is shop.parts.wheel, Part.__module__)


class Spare(wheel.Wheel):
    def price(self):
        return super().price() - 1


print(Spare().price(), total([Spare(), wheel.Wheel()]), till.sales)
till.RATE = 3
print(total([Spare()]), till.sales)
try:
    from shop.till import absent
except ImportError as error:
    print(str(error).split(" (")[0])
try:
    print(hidden)
except NameError as error:
    print(error)
