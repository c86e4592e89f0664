"""Where the supported versions of CPython disagree. Each fact is static."""

from _intrinsics import PYTHON_MINOR

