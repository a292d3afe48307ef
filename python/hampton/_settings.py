"""Arguments on their way to the native module."""

from __future__ import annotations

import datetime
import json
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

import numpy as np

from ._native import Error

Path = str | os.PathLike[str]
Cell = tuple[int, int]


def as_json(settings: Mapping[str, object]) -> str:
    """Settings, which the native module checks as the command does."""
    return json.dumps({name: _plain(name, value) for name, value in settings.items()})


def _plain(name: str, value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, datetime.timedelta):
        return value.total_seconds()
    if isinstance(value, float) and not np.isfinite(value):
        raise Error(f"{name} is {value}\n  help: give a finite number, or None for no limit")
    if isinstance(value, Mapping):
        return {key: _plain(name, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        items = [_plain(name, item) for item in value]
        return "x".join(map(str, items)) if name == "size" else items
    if value is None or isinstance(value, str | int | float):
        return value
    raise TypeError(f"the setting {name} cannot be of the type {type(value).__name__}")


def words_json(words: Path | None) -> str:
    return as_json({} if words is None else {"words": words})


def count(name: str, value: SupportsIndex) -> int:
    """A whole number that is not negative."""
    if not 0 <= (whole := operator.index(value)) < 2**32:
        raise Error(f"{name} is {whole}\n  help: give a whole number from 0 to {2**32 - 1}")
    return whole


def listed(items: object) -> list[Any]:
    """One thing or several, as a list."""
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
