"""Decides what in a module can be native, and prepares both its twin and the code that CPython runs."""
