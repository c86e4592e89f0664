"""Each is a member or an argument that CPython knows, and the library does not."""

import io
import os
import sys
import types
from collections import namedtuple
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

T = TypeVar("T")
Pair = namedtuple("Pair", "a b")


@dataclass
class Box(Generic[T]):
    item: int = 0

    @property
    def size(self):
        return 1


choice = input()
if choice == "version":
    print(sys.version_info)  # error: [unsupported]
elif choice == "length":
    print(len(sys.version_info))  # error: [unsupported]
elif choice == "environment":
    print(os.environ == {})  # error: [unsupported]
elif choice == "items":
    print(list(sys.float_info))  # error: [unsupported]
elif choice == "descriptor":
    os.path.getsize(0)  # error: [unsupported]
elif choice == "module":
    types.ModuleType("name")  # error: [unsupported]
elif choice == "bases":
    print(io.StringIO.__mro__)  # error: [unsupported]
elif choice == "docstring":
    print([].__doc__)  # error: [unsupported]
elif choice == "generated":
    print(Box().__doc__)  # error: [unsupported]
elif choice == "annotations":
    print(Box().__annotations__)  # error: [unsupported]
elif choice == "origin":
    print(getattr(Box[int](), "__orig_class__", None))  # error: [unsupported]
elif choice == "call":
    print(hasattr(Box, "__call__"))  # error: [unsupported]
elif choice == "property":
    print(Box.size is Box.size)  # error: [unsupported]
elif choice == "field":
    print(Pair.a)  # error: [unsupported]
elif choice == "limit":
    print(Fraction(1, 3).limit_denominator(1e6))  # error: [unsupported]
elif choice == "alias":
    print(list[int].__hash__)  # error: [unsupported]
elif choice == "union":
    print(hasattr(int | None, "__iter__"))  # error: [unsupported]
