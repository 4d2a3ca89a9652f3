"""Whether a model can be estimated from its data, with a message that names what stands in the way."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from mixed_models.data import Floats
from mixed_models.errors import DataError
from mixed_models.families import Family
from mixed_models.matrices import Grouping, Matrices, is_nested
from mixed_models.model import INTERCEPT
from mixed_models.variables import Counts

MAX_COVARIANCE_PARAMETERS = 45


def check_matrices(matrices: Matrices, family: Family) -> None:
    rows, width = matrices.x.shape
    if rows <= width:
        raise DataError(f"{rows} complete rows are too few for {width} fixed effects.")
    _check_response(matrices, family)
    for grouping in matrices.groupings:
        _check_grouping(grouping, family)
    for first, second in combinations(matrices.groupings, 2):
        if (
            len(first.levels) == len(second.levels)
            and set(first.terms) & set(second.terms)
            and is_nested(first, second)
        ):
            raise DataError(f"'{first.name}' and '{second.name}' divide the rows into the same groups. Keep one.")
    count = sum(size * (size + 1) // 2 for grouping in matrices.groupings for size in grouping.blocks)
    if count > MAX_COVARIANCE_PARAMETERS:
        raise DataError(f"The model has {count} variances and covariances; the limit is {MAX_COVARIANCE_PARAMETERS}.")
    if family != "gaussian" and [grouping.terms for grouping in matrices.groupings] not in ([], [(INTERCEPT,)]):
        raise DataError(f"A {family} model can have only one random term, an intercept, as in (1 | group).")


def _check_response(matrices: Matrices, family: Family) -> None:
    y, response = matrices.y, matrices.model.response
    if isinstance(response, Counts) and family != "binomial":
        raise DataError(f"'{response.label}' is a binomial response, but the family is {family}.")
    if family == "gaussian":
        if y.min() == y.max():
            raise DataError(f"The response '{response.label}' is the same in every row.")
        return
    counts = y if family == "poisson" else np.concatenate([y, matrices.trials - y])
    wrong = counts[(counts < 0) | (counts != np.round(counts))]
    if wrong.size and family == "binomial" and not isinstance(response, Counts):
        raise DataError(f"A binomial response holds 0 and 1, but '{response.label}' has {y[y * (1 - y) != 0][0]:g}.")
    if wrong.size:
        raise DataError(f"A {family} response holds counts, but '{response.label}' has {wrong[0]:g}.")
    if not y.any() or (family == "binomial" and (y == matrices.trials).all()):
        raise DataError(f"The response '{response.label}' has the same outcome in every row.")


def _check_grouping(grouping: Grouping, family: Family) -> None:
    name, levels, rows = grouping.name, len(grouping.levels), grouping.codes.size
    if levels < 2:
        raise DataError(f"'{name}' has a single group, '{grouping.levels[0]}'. A random effect needs two or more.")
    if len(set(grouping.terms)) < len(grouping.terms):
        twice = next(term for term in grouping.terms if grouping.terms.count(term) > 1)
        raise DataError(f"'{name}' is given the random effect {twice} twice. Write 0 + in the second term.")
    effects = levels * max(grouping.blocks)
    if family == "gaussian" and effects >= rows:
        raise DataError(
            f"'{name}' has {effects:,} random effects for {rows:,} rows, so they cannot be told from the residuals. "
            "Its groups need more rows each."
        )


def dependent_columns(columns: Floats, root: Floats) -> list[int]:
    """The columns that earlier ones explain, from the R of their QR factorisation.

    What is left of a column is compared with its spread, not its size, so that a large origin does no harm.
    """
    left = np.abs(root.diagonal())
    size = np.sqrt((root * root).sum(axis=0))
    doubtful = np.flatnonzero(left <= 1e-7 * size).tolist()
    spread = {place: columns[:, place].std() * len(columns) ** 0.5 for place in doubtful}
    return [place for place in doubtful if left[place] <= max(1e-7 * spread[place], 1e-12 * size[place])]


def collinearity(root: Floats, names: Sequence[str], place: int, what: str) -> DataError:
    """The refusal for the first dependent column."""
    sizes = np.linalg.norm(root, axis=0)
    weights = np.linalg.solve(root[:place, :place], root[:place, place]) * sizes[:place]
    involved = [f"'{names[other]}'" for other in range(place) if abs(weights[other]) > 1e-6 * sizes[place]]
    if involved in ([], [f"'{INTERCEPT}'"]):
        return DataError(f"The {what} '{names[place]}' is the same in every row, so it cannot be estimated.")
    listed = ", ".join(involved[:6]) + (f" and {len(involved) - 6} more" if len(involved) > 6 else "")
    return DataError(f"The {what} '{names[place]}' is collinear with {listed}. Leave one of them out.")
