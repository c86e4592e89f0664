"""The native `fractions` knows no `Decimal`, so it must not be asked about one."""
from decimal import Decimal
from fractions import Fraction

print(Fraction(Decimal("0.25")))
