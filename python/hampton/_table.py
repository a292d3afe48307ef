"""Tables of results."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

SHOWN_ROWS = 30
SHOWN_CHARACTERS = 40


class Table(dict[str, NDArray[Any]]):
    """Columns of one length, by name. `pandas.DataFrame(table)` takes it as it is. A missing number is NaN."""

    def __repr__(self) -> str:
        rows = len(next(iter(self.values()), ()))
        columns = [[name, *map(_shown, column[:SHOWN_ROWS])] for name, column in self.items()]
        padded = [[cell.rjust(max(map(len, column))) for cell in column] for column in columns]
        more = [f"({rows} rows in all)"] if rows > SHOWN_ROWS else []
        return "\n".join([*("  ".join(row) for row in zip(*padded, strict=True)), *more])


def _shown(value: object) -> str:
    text = f"{value:.3f}" if isinstance(value, float) else str(value)
    return text if len(text) <= SHOWN_CHARACTERS else text[: SHOWN_CHARACTERS - 3] + "..."


def of_records(records: Iterable[Mapping[str, object]], names: Iterable[str] = ()) -> Table:
    """The table with these rows. It has the columns `names` even if there is no row."""
    rows = list(records)
    names = dict.fromkeys([*names, *(name for row in rows for name in row)])
    return Table({name: np.array([np.nan if row.get(name) is None else row[name] for row in rows]) for name in names})


def split(record: Mapping[str, Any], **pairs: tuple[str, str]) -> dict[str, Any]:
    """The record with each of some pairs, such as an interval, as two fields."""
    fields: dict[str, Any] = {}
    for name, value in record.items():
        fields.update(zip(pairs[name], value or (None, None), strict=True) if name in pairs else [(name, value)])
    return fields
