"""Finds the word that was meant."""

from collections.abc import Iterable

from .distance import edit_distance

__all__ = ["edit_distance", "nearest"]


def nearest(word: str, choices: Iterable[str]) -> str:
    """The first of the choices that needs the fewest edits."""
    return min(choices, key=lambda choice: edit_distance(word, choice))
