"""Enumerations. The compiler finds the members, and `_enums` makes them."""

from _enums import Enum, EnumType, IntEnum, ReprEnum, StrEnum, auto, unique
from _enums import EnumType as EnumMeta
from _flags import Flag, IntFlag

__all__ = [
    "Enum",
    "EnumMeta",
    "EnumType",
    "Flag",
    "IntEnum",
    "IntFlag",
    "ReprEnum",
    "StrEnum",
    "auto",
    "unique",
]
