"""Matrix algebra on lists of rows, exact when the entries are."""

from collections.abc import Callable
from functools import lru_cache
from itertools import chain, repeat
from operator import mul, sub
from typing import Any

from expressions.arithmetic import Operator, are_short, bounded, divide, multiply, raise_to, subtract
from expressions.errors import ExpressionError
from expressions.numbers import HALF, Rational
from expressions.values import describe, flatten, spend, whole
from expressions.vectors import index, total

Matrix = list[list[Any]]

# A floating-point pivot this far below its column's largest entry is rounding error, not information.
_NEGLIGIBLE = 1e-13


def _is_matrix(value: Any) -> bool:
    return type(value) is list and bool(value) and type(value[0]) is list


def _matrix(value: Any) -> Matrix:
    """A vector stands as one column."""
    rows: Matrix = value if _is_matrix(value) else [[element] for element in flatten(value)]
    if not rows or not rows[0] or set(map(type, rows)) != {list} or len(set(map(len, rows))) > 1:
        raise ExpressionError("A matrix needs rows that all have the same length.")
    spend(len(rows) * len(rows[0]))
    return rows


def _square(value: Any) -> Matrix:
    rows = _matrix(value)
    if len(rows) != len(rows[0]):
        raise ExpressionError(f"A square matrix is needed here, not {describe(value)}.")
    return rows


def _transposed(value: Any) -> Matrix:
    return list(map(list, zip(*_matrix(value), strict=True)))


def matrix_product(left: Any, right: Any) -> Any:
    """A vector is a row on the left and a column on the right, so `z @ D @ z` is a number."""
    rows = _matrix(left) if _is_matrix(left) else [flatten(left)]
    columns = _transposed(right)
    if len(rows[0]) != len(columns[0]):
        raise ExpressionError(f"Cannot multiply {describe(left)} by {describe(right)}.")
    spend(2 * len(rows) * len(columns) * len(rows[0]))
    product: Any
    if are_short([*chain(*rows)]) and are_short([*chain(*columns)]):
        product = [[bounded(sum(map(mul, row, column))) for column in columns] for row in rows]
    else:
        product = [[total(list(map(multiply, row, column))) for column in columns] for row in rows]
    if not _is_matrix(right):
        product = [row[0] for row in product]
    return product if _is_matrix(left) else product[0]


def _eliminate(square: Matrix, beside: Matrix) -> tuple[Any, Matrix]:
    """Gauss-Jordan elimination: the determinant, and (unless that is 0) the solution for the columns beside."""
    size = len(square)
    spend(2 * size * size * (size + len(beside[0])))
    scales = [max(map(abs, column)) for column in zip(*square, strict=True)]
    rows = [[*row, *more] for row, more in zip(square, beside, strict=True)]
    # Every entry on the way is a ratio of two minors, so a small matrix of short numbers needs no bound until the end.
    is_short = are_short([*chain(*rows)])
    operators: tuple[Operator, ...] = (sub, mul, Rational) if is_short else (subtract, multiply, divide)
    less, times, over = operators
    determinant: Any = 1
    for at in range(size):
        best = max((abs(rows[candidate][at]), candidate) for candidate in range(at, size))[1]
        pivot = rows[best][at]
        if pivot == 0 or (isinstance(pivot, float) and abs(pivot) < _NEGLIGIBLE * float(scales[at])):
            return 0, []
        determinant = multiply(determinant, pivot if best == at else -pivot)
        rows[best], rows[at] = rows[at], list(map(over, rows[best], repeat(pivot)))
        for other, row in enumerate(rows):
            if other != at and row[at]:
                rows[other] = list(map(less, row, map(times, repeat(row[at]), rows[at])))
    return determinant, [list(map(bounded, row[size:])) if is_short else row[size:] for row in rows]


def _determinant(matrix: Any) -> Any:
    square = _square(matrix)
    return _eliminate(square, [[] for _ in square])[0]


def _solve(matrix: Any, b: Any = None) -> Any:
    square = _square(matrix)
    beside = _identity(len(square)) if b is None else _matrix(b)
    if len(beside) != len(square):
        raise ExpressionError(f"The sizes differ: {describe(matrix)} and {describe(b)}.")
    _, solution = _eliminate(square, beside)
    if not solution:
        raise ExpressionError("The matrix is singular, so it has no inverse.")
    return solution if b is None or _is_matrix(b) else flatten(solution)


def _filled(value: int, rows: Any, columns: Any = None) -> list[Any]:
    spend(max(whole(rows), 1) * (1 if columns is None else max(whole(columns), 1)))
    return [value] * whole(rows) if columns is None else [[value] * whole(columns) for _ in range(whole(rows))]


def _identity(size: Any) -> Matrix:
    return _diag(_filled(1, size))


def _diag(x: Any) -> list[Any]:
    """As in R: a matrix's diagonal, the diagonal matrix of a vector, or the identity of a size."""
    if _is_matrix(x):
        return [row[at] for at, row in enumerate(_square(x))]
    if not isinstance(x, list):
        return _identity(x)
    spend(len(x) ** 2)
    return [[entry if at == column else 0 for column in range(len(x))] for at, entry in enumerate(x)]


def _outer(x: Any, y: Any) -> Any:
    return matrix_product(_matrix(flatten(x)), [flatten(y)])


def _rbind(*parts: Any) -> Matrix:
    """Stack rows. A single number fills a whole row."""
    blocks = [part if _is_matrix(part) else [flatten(part)] for part in parts]
    width = max((len(block[0]) for block in blocks), default=0)
    spend(width * len(parts))
    rows = [
        row if isinstance(part, list) else row * width
        for part, block in zip(parts, blocks, strict=True)
        for row in block
    ]
    return _matrix(rows)


def _cbind(*parts: Any) -> Matrix:
    return _transposed(_rbind(*(_transposed(part) if _is_matrix(part) else part for part in parts)))


def _cov2cor(matrix: Any) -> Matrix:
    variances = _diag(_square(matrix))
    spend(4 * len(variances) ** 2)
    root = lru_cache(typed=True)(lambda a, b: raise_to(multiply(a, b), HALF))  # most variances are alike
    return [list(map(divide, row, map(root, repeat(a), variances))) for row, a in zip(matrix, variances, strict=True)]


def _is_positive_definite(matrix: Any) -> bool:
    """Sylvester's criterion, for a symmetric matrix."""
    square = _square(matrix)
    return all(_determinant([row[:size] for row in square[:size]]) > 0 for size in range(1, len(square) + 1))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "transpose": _transposed,
    "t": _transposed,
    "inverse": _solve,
    "solve": _solve,
    "det": _determinant,
    "diag": _diag,
    "trace": lambda matrix: total(_diag(_square(matrix))),
    "ones": lambda rows, columns=None: _filled(1, rows, columns),
    "zeros": lambda rows, columns=None: _filled(0, rows, columns),
    "identity": _identity,
    "outer": _outer,
    "rbind": _rbind,
    "cbind": _cbind,
    "row": lambda matrix, at: index(_matrix(matrix), at),
    "column": lambda matrix, at: index(_transposed(matrix), at),
    "nrow": lambda matrix: len(_matrix(matrix)),
    "ncol": lambda matrix: len(_matrix(matrix)[0]),
    "cov2cor": _cov2cor,
    "is_positive_definite": _is_positive_definite,
}
