"""Turns terms into columns with the coding and names of R's `model.matrix`."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import product
from math import prod

import numpy as np

from mixed_models.data import Codes, Column, Data, Floats, is_numeric, levels_of
from mixed_models.errors import DataError
from mixed_models.model import INTERCEPT, Terms
from mixed_models.variables import Counts, Factor, Lookup, Variable

MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000

Levels = dict[Variable, tuple[str, ...]]


@dataclass
class Frame:
    """The variables' values on the rows in use. A factor's values are places among its `levels`."""

    size: int
    values: dict[Variable, Column] = field(default_factory=dict)
    levels: Levels = field(default_factory=dict)

    def code(self, terms: Terms) -> tuple[Floats, tuple[str, ...]]:
        columns: list[Floats] = [np.ones((self.size, int(terms.intercept)))]
        names = [INTERCEPT] if terms.intercept else []
        stands_for_intercept = not terms.intercept
        for place, term in enumerate(terms.terms):
            parts = []
            for variable in term:
                # A factor loses a level only where an earlier term spans what that level would add.
                margin = set(term) - {variable}
                spanned = not margin or any(margin <= set(earlier) for earlier in terms.terms[:place])
                if variable in self.levels and stands_for_intercept:
                    spanned = stands_for_intercept = False
                parts.append((variable, self._suffixes(variable, spanned)))
            self._require_room(len(names) + prod(len(suffixes) for _, suffixes in parts), terms.labels[place])
            block = self._columns(parts[0][0], len(parts[0][1]))
            for variable, suffixes in parts[1:]:
                block = (self._columns(variable, len(suffixes))[:, :, None] * block[:, None, :]).reshape(self.size, -1)
            columns.append(block)
            labels = [[variable.label + suffix for suffix in suffixes] for variable, suffixes in parts]
            names += [":".join(reversed(cell)) for cell in product(*reversed(labels))]
        return np.concatenate(columns, axis=1), tuple(names)

    def _require_room(self, width: int, label: str) -> None:
        limit = min(MAX_COLUMNS, MAX_CELLS // self.size)
        if width > limit:
            raise DataError(f"'{label}' brings the model to {width:,} columns; on these data the limit is {limit:,}.")

    def _suffixes(self, variable: Variable, spanned: bool) -> tuple[str, ...]:
        if variable not in self.levels:
            width = self.values[variable].size // self.size
            return ("",) if width == 1 else tuple(str(number + 1) for number in range(width))
        levels = self.levels[variable]
        if len(levels) < 2:
            raise DataError(f"'{variable.label}' has only one level, '{levels[0]}', so it has no effect to estimate.")
        if not spanned:
            return levels
        return tuple(map(str, range(1, len(levels)))) if _sums_to_zero(variable) else levels[1:]

    def _columns(self, variable: Variable, width: int) -> Floats:
        values = self.values[variable].reshape(self.size, -1)
        if variable not in self.levels:
            return values
        count = len(self.levels[variable])
        if width < count and _sums_to_zero(variable):
            return np.asarray((values == np.arange(width)).astype(float) - (values == width))
        return np.asarray(values == np.arange(count - width, count), dtype=float)


def _sums_to_zero(variable: Variable) -> bool:
    return isinstance(variable, Factor) and variable.contrasts == "sum"


def evaluate(variable: Variable, data: Data, fitted: Data, rows: Codes) -> Column:
    with np.errstate(all="ignore"):
        values = variable.values(data, fitted)[rows]
    if is_numeric(values) and not np.isfinite(values).all():
        row = rows[np.argwhere(~np.isfinite(values))[0][0]]
        sources = ", ".join(f"{name} = {data[name][row]}" for name in variable.columns)
        raise DataError(f"'{variable.label}' is not a finite number in row {row + 1} of the data, where {sources}.")
    return values


def build_frame(
    variables: Iterable[Variable],
    data: Data,
    rows: Codes,
    factors: Collection[str] = (),
    *,
    fitted: Data | None = None,
    known: Levels | None = None,
) -> Frame:
    """`fitted` and `known` are the data and levels of a fit, when these are new rows to predict."""
    frame = Frame(rows.size)
    for variable in variables:
        if isinstance(variable, Counts):
            raise DataError(f"'{variable.label}' can only be the response.")
        values = evaluate(variable, data, fitted or data, rows)
        declared = isinstance(variable, Factor) or (isinstance(variable, Lookup) and variable.name in factors)
        if known is not None and variable not in known and not is_numeric(values):
            raise DataError(f"'{variable.label}' must hold numbers, as in the fitted data.")
        if is_numeric(values) and not declared and variable not in (known or ()):
            frame.values[variable] = values.astype(float, copy=False)
            continue
        present, codes = levels_of(values)
        levels = known[variable] if known is not None else _ordered(variable, present)
        if levels != present:
            places = {level: place for place, level in enumerate(levels)}
            if unseen := [level for level in present if level not in places]:
                raise DataError(f"'{variable.label}' has the level '{unseen[0]}', which the fitted data do not have.")
            codes = np.array([places[level] for level in present])[codes]
        frame.values[variable], frame.levels[variable] = codes, levels
    return frame


def _ordered(variable: Variable, present: tuple[str, ...]) -> tuple[str, ...]:
    leading = variable.leading if isinstance(variable, Factor) else ()
    if leading and leading[0] not in present:
        raise DataError(f"'{variable.label}' names the level '{leading[0]}', which the data do not have.")
    return tuple(dict.fromkeys((*(level for level in leading if level in present), *present)))
