"""Prepares a module's functions to be compiled from their bytecode, as *hosted* code."""

from .marks import mark
from .module import prepare

__all__ = ["mark", "prepare"]
