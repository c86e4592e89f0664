"""Fails if CPython would interpret a function of the built module, unless the second argument names it."""

import ctypes
import gc
import importlib
import re
import sys
from types import FunctionType

call_target = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object)(
    ("PyVectorcall_Function", ctypes.pythonapi)
)
sys.path.insert(0, ".")
excused = re.split("[, ]+", sys.argv.pop())
module = importlib.import_module(sys.argv.pop())
interpreted = [
    each.__qualname__
    for each in gc.get_objects()
    if isinstance(each, FunctionType)
    and each.__code__.co_filename == module.__file__
    and each.__code__.co_qualname not in excused
    and each.__code__.co_name != "__annotate__"
    and call_target(each) == call_target(lambda: None)
    and not any(type(constant).__name__ == "hook" for constant in each.__code__.co_consts[-1:])
]
sys.exit(f"interpreted: {interpreted}" if interpreted else 0)
