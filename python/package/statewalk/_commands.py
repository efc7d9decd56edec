"""The commands that take a puzzle. `keys` are the puzzle's own, and the limits."""

from __future__ import annotations

import warnings
from datetime import timedelta

from ._engine import Instance, Plugin
from ._fields import read
from ._graph import Graph
from ._puzzle import AnyPuzzle, plugin_of
from ._results import Analysis, Exploration, Hint, Levels, Outcome, Sweep
from ._words import command, word


def solve(
    puzzle: AnyPuzzle,
    /,
    *values: object,
    method: str = "auto",
    shortest: bool = False,
    max_steps: int = 1_000_000,
    **keys: object,
) -> Outcome:
    """Answers the puzzle's question.

    `shortest` insists on a path that is proved cheapest. A path of more than `max_steps` moves is
    summarised as its ends.
    """
    words, settings = command(
        values, keys, method=method, shortest=bool(shortest), max_steps=max_steps
    )
    outcome = Outcome(read(_build(plugin_of(puzzle), words).solve(settings)))
    _remark([outcome.overestimate] if outcome.overestimate else [])
    return outcome


def explore(
    puzzle: AnyPuzzle, /, *values: object, symmetry: bool = False, **keys: object
) -> Exploration:
    """Counts the reachable states, or with `symmetry` one of each class, layer by layer."""
    words, settings = command(values, keys, symmetry=bool(symmetry))
    return Exploration(read(_build(plugin_of(puzzle), words).explore(settings)))


def analyze(
    puzzle: AnyPuzzle, /, *values: object, symmetry: bool = False, **keys: object
) -> Analysis:
    """Counts shortest solutions, dead ends, traps and components."""
    words, settings = command(values, keys, symmetry=bool(symmetry))
    return Analysis(read(_build(plugin_of(puzzle), words).analyze(settings)))


def hint(puzzle: AnyPuzzle, /, *values: object, **keys: object) -> Hint:
    """Gives each legal move from the position `start`, best first, with the distance after it."""
    words, settings = command(values, keys)
    return Hint(read(_build(plugin_of(puzzle), words).hint(settings)))


def graph(
    puzzle: AnyPuzzle,
    /,
    *values: object,
    edges: str | None = None,
    layout: str = "layers",
    around: int | None = None,
    until_goal: bool = False,
    symmetry: bool = False,
    **keys: object,
) -> Graph:
    """The graph of reachable states. Without `max_states`, it is cut at 100,000, with a warning.

    `edges` is "all", "forward" or "solution", and `layout` is "layers" or "lattice". `around`
    keeps only a cheapest solution and the states up to so many moves from it. `until_goal` leaves
    out the moves from goals.
    """
    flags = {"until_goal": bool(until_goal), "symmetry": bool(symmetry)}
    words, settings = command(values, keys, edges=edges, layout=layout, around=around, **flags)
    plugin = plugin_of(puzzle)
    instance = _build(plugin, words)
    if instance.title is None:
        settings["title"] = " ".join([plugin.name, *words])
    found = Graph(instance, settings)
    if found.limit == "states" and "max_states" not in settings:
        warnings.warn("the graph is cut at 100,000 states; max_states raises that", stacklevel=2)
    return found


def sweep(
    puzzle: AnyPuzzle,
    /,
    *values: object,
    method: str = "auto",
    filter: str | None = None,
    top: int | None = None,
    records: bool = False,
    instance_timeout: float | str | timedelta | None = None,
    **keys: object,
) -> Sweep:
    """Solves every instance, where any number may be a `range`.

    `filter` is a condition such as "gcd(a, b) == 1" or "answer > 20". `top` keeps so many of the
    hardest rows, and `records` those that are harder than all before them.
    """
    choice = {"filter": filter, "top": top, "records": bool(records)}
    words, settings = command(
        values, keys, method=method, instance_timeout=instance_timeout, **choice
    )
    notes, fields = plugin_of(puzzle).sweep(words, settings)
    _remark(notes)
    return Sweep(read(fields))


def hardest(
    puzzle: AnyPuzzle,
    /,
    *values: object,
    filter: str | None = None,
    top: int | None = None,
    records: bool = False,
    instance_timeout: float | str | timedelta | None = None,
    **keys: object,
) -> Sweep:
    """Like `sweep`, for the starts that are farthest from a goal."""
    choice = {"filter": filter, "top": top, "records": bool(records)}
    words, settings = command(values, keys, instance_timeout=instance_timeout, **choice)
    notes, fields = plugin_of(puzzle).hardest(words, settings)
    _remark(notes)
    return Sweep(read(fields))


def generate(
    puzzle: AnyPuzzle,
    /,
    *values: object,
    moves: range | tuple[int, int] | int | str,
    count: int = 10,
    seed: int = 0,
    unique: bool = False,
    **keys: object,
) -> Levels:
    """Makes different starts whose shortest solutions take so many `moves`.

    A pair of them includes both ends. `unique` keeps the starts that have one shortest solution.
    """
    span = "..".join(map(word, moves)) if isinstance(moves, (tuple, list)) else moves
    words, settings = command(values, keys, moves=span, count=count, seed=seed, unique=bool(unique))
    notes, fields = plugin_of(puzzle).generate(words, settings)
    _remark(notes)
    return Levels(read(fields))


def _build(plugin: Plugin, words: list[str]) -> Instance:
    instance = plugin.build(words)
    _remark(instance.notes, calls_below_user=3)
    return instance


def _remark(notes: list[str], calls_below_user: int = 2) -> None:
    """Says how the arguments were read, where there was more than one way."""
    for note in notes:
        warnings.warn(note, stacklevel=calls_below_user + 1)
