"""Puzzles by name, by path and from text."""

from __future__ import annotations

import os
from typing import Union

from ._engine import Plugin


class Puzzle:
    """The rules of a puzzle file. It stands wherever a puzzle's name can."""

    def __init__(self, text: str, name: str) -> None:
        self._source = text, name
        self._plugin = Plugin.from_toml(name, text)

    def __reduce__(self) -> tuple[type[Puzzle], tuple[str, str]]:
        return Puzzle, self._source

    def __repr__(self) -> str:
        return f"<Puzzle {self._plugin.name!r}>"


AnyPuzzle = Union[str, int, "os.PathLike[str]", Puzzle]


def loads(text: str, name: str = "puzzle") -> Puzzle:
    """Reads the text of a puzzle file. Messages and pictures call it `name`."""
    return Puzzle(text, name)


def puzzles() -> dict[str, str]:
    """The name of each built-in puzzle, and what it is."""
    return {plugin.name: plugin.summary for plugin in Plugin.built_in()}


def plugin_of(puzzle: AnyPuzzle) -> Plugin:
    if isinstance(puzzle, Puzzle):
        return puzzle._plugin
    # A contest problem is known by its number.
    name = str(puzzle) if isinstance(puzzle, int) else os.fspath(puzzle)
    # A path is never taken for a name.
    if isinstance(puzzle, os.PathLike) and not name.endswith(".toml"):
        name = os.path.join(os.curdir, name)
    return Plugin.open(name)
