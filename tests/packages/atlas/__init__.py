"""A package that uses every kind of import."""

import sys

from . import cities
from .units import *

try:
    from ._speedups import FLAVOUR
except ImportError as error:
    FLAVOUR = f"plain ({error})"

if sys.version_info < (3, 0):
    from . import absent

LOADS = globals().get("LOADS", 0) + 1
