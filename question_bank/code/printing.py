"""Returned and expected values as a few lines of plain text."""

from collections.abc import Sequence

from question_bank.code.expected import Columns, Expected, Fitted, Quantities
from sandbox.replies import Array, Model, Other, Record, Table, Value, Words

_MOST, _LONGEST = 8, 3000


def print_value(value: Value) -> str:
    match value:
        case Record(fields=fields) | Table(columns=fields):
            lines = [f"{name[:40]}: {_indented(print_value(each))}" for name, each in fields[: 3 * _MOST]]
            return "\n".join([*lines, *["…"] * (len(fields) > len(lines))])[:_LONGEST]
        case Array():
            return _print_cells(value.cells, value.shape)
        case Words():
            return _listed([repr(word[:40]) for word in value.cells[: _MOST + 1]])
        case Model():
            return _print_model(value)
        case Other():
            return value.type[:40]


def print_quantities(quantities: Quantities) -> str:
    return "\n".join(f"{name}: {print_expected(expected)}" for name, expected in quantities.items())


def print_expected(expected: Expected) -> str:
    if isinstance(expected, Fitted):
        return _print_model(expected)
    if isinstance(expected, Columns):
        return "; ".join(f"{name} = {print_expected(column)}" for name, column in expected.columns.items())
    return " or ".join(dict.fromkeys(_print_cells(band.cells, expected.shape) for band in expected.bands))


def _print_model(model: Model | Fitted) -> str:
    method = {True: "a REML fit", False: "an ML fit", None: "a fit with no random effects"}[model.reml]
    return f"{method} (coefficients: {model.coefficients}, random-effect parameters: {model.variance_parameters})"


def _print_cells(cells: Sequence[float | None], shape: Sequence[int]) -> str:
    width = shape[1] if len(shape) == 2 and shape[1] > 1 else len(cells)
    starts = range(0, len(cells), width or 1)[: _MOST + 1]
    rows = [_listed([_number(cell) for cell in cells[start : start + min(width, _MOST + 1)]]) for start in starts]
    return _listed(rows)


def _number(cell: float | None) -> str:
    return "NaN" if cell is None else f"{cell:.6g}"


def _listed(texts: Sequence[str]) -> str:
    return texts[0] if len(texts) == 1 else f"[{', '.join([*texts[:_MOST], *['…'] * (len(texts) > _MOST)])}]"


def _indented(text: str) -> str:
    return f"\n{text}".replace("\n", "\n  ") if "\n" in text else text
