import sys

from . import cities

print(__name__, __package__, __spec__.name, __file__, sys.argv, cities.City("Oslo").roads())
