"""Working out a code part's key for one draw: on the student's own data, on each hidden set, and by each mistake."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike
from pydantic import JsonValue

from expressions import Expression
from expressions.numbers import Rational
from mixed_models import tolerances
from mixed_models.result import Fit
from question_bank.code.comparing import Cells, covers
from question_bank.code.expected import (
    Argument,
    Band,
    CodeKey,
    Columns,
    Expected,
    Fitted,
    Numbers,
    Quantities,
    WrongResult,
)
from question_bank.code.spec import Quantity, Slip, Tolerance
from question_bank.format.problems import DrawError
from question_bank.variants.fit_record import FitRecord

if TYPE_CHECKING:
    from question_bank.code.part import CodePart
    from question_bank.variants.scope import Scope

_ROUNDING = 1e-6
_LIKE = {
    "exact": (0.0, 0.0),
    "icc": (tolerances.ICC, 0.0),
    "se": (0.0, tolerances.SE),
    "residual-variance": (0.0, tolerances.RESIDUAL_VARIANCE),
}


def make_key(part: CodePart, scope: Scope) -> CodeKey:
    scopes = scopes_of(part, scope)
    right = tuple(quantities(part, each) for each in scopes)
    wrong = (_wrong_result(part, scopes, right, (name,), slip) for name, slip in part.slips)
    return CodeKey(arguments=tuple(arguments(part, each) for each in scopes), right=right, wrong=tuple(wrong))


def scopes_of(part: CodePart, scope: Scope) -> list[Scope]:
    """The student's own, then one for each hidden set. Code fits the data itself, so no fit is taken as printed."""

    def make() -> list[Scope]:
        copies = scope.hidden[: part.hidden] if scope.item.data else [scope] * part.hidden
        own, *hidden = map(_with_exact_fits, (scope, *copies))
        varied = ({name: each.value(values[n]) for name, values in part.vary.items()} for n, each in enumerate(hidden))
        return [own, *(each.replacing(values) for each, values in zip(hidden, varied, strict=True))]

    return scope.once(("code scopes", part.id), make)


def arguments(part: CodePart, scope: Scope) -> tuple[Argument, ...]:
    return tuple(
        Argument(name=name, data=given.source)
        if given.source in scope.item.data
        else Argument(name=name, value=_plain(scope.value(given), given))
        for name, given in part.arguments.items()
    )


def quantities(part: CodePart, scope: Scope) -> Quantities:
    return {name: _expected(quantity, scope, Tolerance()) for name, quantity in part.returns.items()}


def rarer_results(part: CodePart, scope: Scope, right: tuple[Quantities, ...]) -> Iterator[WrongResult]:
    """What is too slow or too rare to store: statsmodels' default fit of each wrong model, which often stops short
    of that model's optimum, and a wrong formula applied to a wrong model."""
    scopes = scopes_of(part, scope)
    models = [(name, slip) for name, slip in part.slips if slip.instead]
    formulas = [(name, slip) for name, slip in part.slips if not slip.instead]
    both = [
        ((first, second), model.model_copy(update={"returns": formula.returns}))
        for first, model in models
        for second, formula in formulas
    ]
    trials = [(*each, False) for each in both] + [((name,), slip, True) for name, slip in models]
    for names, slip, by_default in trials + [(*each, True) for each in both]:
        try:
            yield _wrong_result(part, scopes, right, names, slip, by_default)
        except DrawError:
            continue  # such as an ICC's formula on a model that has no groups


def _with_exact_fits(scope: Scope) -> Scope:
    return scope.with_fits({output.fit: scope.fit(output.fit) for output in scope.item.outputs.values()})


def _wrong_result(
    part: CodePart,
    scopes: list[Scope],
    right: tuple[Quantities, ...],
    names: tuple[str, ...],
    slip: Slip,
    by_default: bool = False,
) -> WrongResult:
    sets = [_mistaken(part, slip, scope, by_default) for scope in scopes]
    pairs = list(zip(right, sets, strict=True))
    changed = [name for name in sets[0] if not all(covers(key[name], wrong[name]) for key, wrong in pairs)]
    return WrongResult(names=names, sets=tuple({name: each[name] for name in changed} for each in sets))


def _mistaken(part: CodePart, slip: Slip, scope: Scope, by_default: bool) -> Quantities:
    values = {name: scope.value(expression) for name, expression in slip.instead.items()}
    if by_default:
        values |= {name: value["default"] for name, value in values.items() if isinstance(value, FitRecord)}
    scope = scope.replacing(values)
    return {
        name: _expected(_rekeyed(quantity, name, slip.returns), scope, Tolerance())
        for name, quantity in part.returns.items()
        if values or any(changed.partition(".")[0] == name for changed in slip.returns)
    }


def _rekeyed(quantity: Quantity, name: str, keys: Mapping[str, Expression]) -> Quantity:
    if quantity.columns:
        columns = {title: _rekeyed(each, f"{name}.{title}", keys) for title, each in quantity.columns.items()}
        return quantity.model_copy(update={"columns": columns})
    if name not in keys:
        return quantity
    return quantity.model_copy(update={"model" if quantity.model else "key": keys[name], "also": ()})


def _expected(
    quantity: Quantity, scope: Scope, inherited: Tolerance, labels: tuple[str, ...] | None = None
) -> Expected:
    if quantity.model:
        if not isinstance(record := scope.value(quantity.model), FitRecord):
            raise DrawError(f"'{quantity.model.source[:80]}' must be a fit.", "key")
        return _fitted(record.fit)
    tolerance = quantity.tolerance or inherited
    if quantity.labels:
        labels = _labels(quantity.labels, scope)
    if quantity.key is None:
        columns = {name: _expected(column, scope, tolerance, labels) for name, column in quantity.columns.items()}
        return Columns.model_validate({"columns": columns, "labels": labels})
    options = [_numbers(key, scope) for key in (quantity.key, *quantity.also)]
    shape = options[0].shape
    if any(option.shape != shape for option in options) or (labels is not None and shape[:1] != (len(labels),)):
        raise DrawError(
            f"'{quantity.key.source[:80]}' must match its 'also' in shape, and its labels in length.", "key"
        )
    if quantity.up_to != "exact" and len(shape) != 2:
        raise DrawError(f"'{quantity.key.source[:80]}' must be a matrix to be judged up to {quantity.up_to}.", "key")
    bands = tuple(_band(cells, _allowance(cells, tolerance, scope)) for cells in options)
    return Numbers(shape=shape, bands=bands, labels=labels, up_to=quantity.up_to)


def _labels(expression: Expression, scope: Scope) -> tuple[str, ...]:
    if not isinstance(labels := _plain(scope.value(expression), expression), list):
        raise DrawError(f"'{expression.source[:80]}' must be a list of labels.", "key")
    return tuple(str(label).removesuffix(".0") for label in labels)


def _numbers(expression: Expression, scope: Scope) -> Cells:
    value = scope.value(expression)
    try:
        cells = np.array(value, dtype=float)
    except (TypeError, ValueError, KeyError):
        cells = np.array(np.nan)
    if not cells.size or cells.ndim > 2 or not np.isfinite(cells).all():
        raise DrawError(f"'{expression.source[:80]}' must be a number, a vector or a matrix.", "key")
    return cells


def _allowance(cells: Cells, tolerance: Tolerance, scope: Scope) -> Cells:
    def given(expression: Expression | None) -> Cells:
        amount = np.abs(_numbers(expression, scope)) if expression else np.zeros(())
        if amount.shape not in ((), cells.shape):
            raise DrawError("A tolerance must be one number, or have the shape of its key.", "key")
        return amount

    absolute, relative = _LIKE[tolerance.like]
    allowance = absolute + given(tolerance.absolute) + (relative + given(tolerance.relative)) * np.abs(cells)
    allowance += tolerances.FIXED * given(tolerance.coefficient)
    if tolerance.variance:
        allowance += tolerances.variance_tolerance(cells, abs(float(scope.number(tolerance.variance))))
    return np.asarray(np.maximum(allowance, _ROUNDING * max(np.abs(cells).max(), 1e-3)))


def _band(cells: ArrayLike, within: ArrayLike) -> Band:
    allowances = np.ravel(within).tolist()
    return Band(cells=np.ravel(cells).tolist(), within=allowances[:1] if len(set(allowances)) == 1 else allowances)


def _fitted(fit: Fit) -> Fitted:
    x, scale = fit.matrices.x, fit.residual_variance
    variances: Cells = np.zeros(len(x))
    for effects in fit.random:
        variances += np.einsum("ij,jk,ik->i", effects.grouping.z, effects.cov, effects.grouping.z)
    variances.sort()
    # The usual share of an SE for every coefficient at once, at the row whose mean is least certain.
    uncertainty = math.sqrt(x.shape[1] * np.einsum("ij,jk,ik->i", x, fit.covariance, x).max())
    return Fitted(
        reml=fit.method == "REML" if fit.random else None,
        coefficients=x.shape[1],
        variance_parameters=sum(size * (size + 1) // 2 for effects in fit.random for size in effects.blocks),
        residual_variance=_band(scale, tolerances.RESIDUAL_VARIANCE * scale) if scale else None,
        means=_band(np.sort(x @ fit.coefficients), tolerances.FIXED * uncertainty),
        random_variances=_band(variances, tolerances.variance_tolerance(variances, scale or 1)),
    )


def _plain(value: Any, expression: Expression) -> JsonValue:
    if isinstance(value, list):
        return [_plain(each, expression) for each in value]
    if isinstance(value, Rational):
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, bool | int | float | str):
        return value
    raise DrawError(f"'{expression.source[:80]}' must be a data set's name, numbers or text.", "key")
