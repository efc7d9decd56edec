"""Python's values as the words of a command line."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from datetime import timedelta
from decimal import Decimal

from ._engine import Error

LIMITS = ("max_states", "max_depth", "max_memory", "timeout", "threads", "store")


def word(value: object) -> str:
    """A list is joined by commas, and a list of lists by slashes. `None` in one is a blank."""
    if value is None:
        return "_"
    if isinstance(value, (str, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, range):
        return _range(value)
    if isinstance(value, timedelta):
        value = value.total_seconds()
    if isinstance(value, (int, float, Decimal)) and not isinstance(value, bool):
        return _number(value)
    if isinstance(value, (set, frozenset, Mapping, bytes)) or callable(value):
        raise TypeError(
            f"an argument can't be a {type(value).__name__}: give a number, a list or text"
        )
    if isinstance(value, Iterable):
        words = [word(item) for item in value]
        is_nested = any("," in item for item in words)
        return ("/" if is_nested else ",").join(words)
    return str(value)


def _range(numbers: range) -> str:
    if numbers.step != 1 or not numbers:
        raise Error(f"{numbers} must go up by 1, and not be empty; `filter` can skip numbers")
    return f"{numbers[0]}..{numbers[-1]}"


def _number(number: float | Decimal) -> str:
    """A float means the decimal that it prints as, without an exponent."""
    text = format(Decimal(str(number) if isinstance(number, float) else number), "f")
    return text.removesuffix(".0")


def settings(options: Mapping[str, object]) -> dict[str, str]:
    """Those that are given. A flag is given if it is on."""
    return {
        name: word(value)
        for name, value in options.items()
        if value is not None and value is not False
    }


def command(
    values: Iterable[object], keys: Mapping[str, object], **options: object
) -> tuple[list[str], dict[str, str]]:
    """The puzzle's arguments, and the settings: `options`, and the limits among `keys`."""
    limits = {name: value for name, value in keys.items() if name in LIMITS}
    pairs = [
        f"{name}={word(value)}"
        for name, value in keys.items()
        if name not in LIMITS and value is not None
    ]
    return [*map(word, values), *pairs], settings({**limits, **options})
