"""Specialised containers."""

from _chain_map import ChainMap
from _counter import Counter
from _default_dict import defaultdict
from _deque import deque
from _ordered_dict import OrderedDict
from _records import namedtuple
from _user_containers import UserDict, UserList

__all__ = ["ChainMap", "Counter", "OrderedDict", "UserDict", "UserList", "defaultdict", "deque", "namedtuple"]
