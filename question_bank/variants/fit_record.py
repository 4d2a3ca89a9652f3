"""A fit as expressions see it: `fit.icc`, `fit.se.armtreated`, `fit.ml.tau2`. Fields are worked out when first used."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NoReturn

from expressions.arithmetic import add, divide, multiply
from expressions.numbers import exact
from expressions.values import MAX_STEPS
from expressions.vectors import total
from mixed_models.errors import ModelError
from question_bank.format.problems import DrawError

if TYPE_CHECKING:
    from mixed_models.output import Printout
    from mixed_models.random_effects import RandomEffects
    from mixed_models.result import Fit


class FitRecord(Mapping[str, Any]):
    """With a `printout`, the numbers that it prints stand in for the exact ones, also in what follows from them.

    `from_sds` takes each variance as the square of its printed standard deviation.
    """

    def __init__(
        self, fit: Fit, printout: Printout | None = None, group: str | None = None, *, from_sds: bool = False
    ) -> None:
        self.from_sds = from_sds
        self.fit = fit
        self.printout = printout
        self._group = group
        self._values: dict[str, Any] = {}

    def __getitem__(self, field: str) -> Any:
        if field not in self._values:
            work_out = FIELDS[field]
            try:
                self._values[field] = work_out(self)
            except ModelError as error:
                raise DrawError(str(error), "fit") from error
        return self._values[field]

    def __contains__(self, field: object) -> bool:
        return field in FIELDS

    def __iter__(self) -> Iterator[str]:
        return iter(FIELDS)

    def __len__(self) -> int:
        return len(FIELDS)

    def values(self) -> NoReturn:
        raise DrawError("A whole fit cannot be used here. Name one of its fields, as in fit.fixed.")

    @property
    def effects(self) -> RandomEffects:
        return self.fit.group(self._group)

    def shown(self, *path: str) -> Any:
        """The printed number at `path`, if there is one."""
        value = getattr(self.printout.values, path[0]) if self.printout else None
        for step in path[1:]:
            value = value and value.get(step)
        return exact(value) if isinstance(value, float) and math.isfinite(value) else None

    def shown_or(self, value: Any, *path: str) -> Any:
        shown = self.shown(*path)
        return value if shown is None else shown

    def by_term(self, values: Any, printed_as: str = "") -> dict[str, Any]:
        pairs = zip(self.fit.names, values.tolist(), strict=True)
        return {term: self.shown_or(value, printed_as, term) if printed_as else value for term, value in pairs}

    def covariance(self, row: int, column: int) -> Any:
        effects = self.effects
        if column >= len(effects.terms):
            raise DrawError("This model has no random slope.", "fit")
        value, first, second = float(effects.cov[row, column]), effects.terms[row], effects.terms[column]
        if row == column:
            if self.from_sds and (sd := self.shown("sd", effects.group, first)):
                return sd**2
            return self.shown_or(value, "variance", effects.group, first)
        correlation = self.shown("correlation", effects.group, f"{first},{second}")
        if correlation is not None:
            value = multiply(multiply(correlation, self.sd(row)), self.sd(column))
        return self.shown_or(value, "covariance", effects.group, f"{first},{second}")

    def sd(self, term: int) -> Any:
        return self.shown_or(math.sqrt(self.covariance(term, term)), "sd", self.effects.group, self.effects.terms[term])

    def correlation(self) -> Any:
        value = divide(self.covariance(0, 1), multiply(self.sd(0), self.sd(1)))
        return self.shown_or(value, "correlation", self.effects.group, ",".join(self.effects.terms[:2]))

    def matrix(self) -> list[list[Any]]:
        terms = range(len(self.effects.terms))
        return [[self.covariance(*sorted((row, column))) for column in terms] for row in terms]

    def icc(self) -> Any:
        if self.printout is None or self.fit.residual_variance is None:
            return self.fit.icc_of(self._group) if self._group else self.fit.icc
        between = total([record["tau2"] for record in self["by"].values()])
        return divide(self["tau2"] if self._group else between, add(between, self["sigma2"]))

    def residual_variance(self) -> Any:
        if self.fit.residual_variance is None:
            raise DrawError(f"A {self.fit.family} model has no residual variance.", "fit")
        if self.from_sds and (sd := self.shown("residual_sd")):
            return sd**2
        return self.shown_or(float(self.fit.residual_variance), "residual_variance")

    def random_matrix(self) -> Any:
        if self.fit.row_count * self.effects.blups.size > MAX_STEPS:
            raise DrawError(f"Z has more than the limit of {MAX_STEPS:,} entries.", "fit")
        return next(each for each in self.fit.matrices.groupings if each.name == self.effects.group).full_z()

    def with_printed_coefficients(self) -> Fit:
        import numpy as np

        return replace(self.fit, coefficients=np.array(self["beta"], dtype=float))

    def wrong(self, name: str) -> FitRecord:
        from mixed_models.wrong_models import fit_wrong

        wrong = fit_wrong(name, self.fit)
        if wrong is None:
            raise DrawError(f"The wrong model '{name}' is the same as the right one.", "fit")
        return FitRecord(wrong)

    def default(self) -> FitRecord:
        from mixed_models.confirmation import default_fit

        return FitRecord(default_fit(self.fit) or self.fit)


FIELDS: dict[str, Callable[[FitRecord], Any]] = {
    "terms": lambda r: r.fit.names,
    "fixed": lambda r: r.by_term(r.fit.coefficients, "fixed"),
    "beta": lambda r: list(r["fixed"].values()),
    "intercept": lambda r: r["fixed"]["(Intercept)"],
    "se": lambda r: r.by_term(r.fit.se, "se"),
    "se_hessian": lambda r: r.by_term(r.fit.se_hessian),
    "t": lambda r: r.by_term(r.fit.statistic, "statistic"),
    "df": lambda r: r.by_term(r.fit.df, "df"),
    "p": lambda r: r.by_term(r.fit.p_values, "p"),
    "p_z": lambda r: r.by_term(r.fit.p_values_z),
    "lower": lambda r: r.by_term(r.fit.intervals()[:, 0]),
    "upper": lambda r: r.by_term(r.fit.intervals()[:, 1]),
    "vcov": lambda r: r.fit.covariance,
    "sigma2": FitRecord.residual_variance,
    "sigma": lambda r: r.shown_or(math.sqrt(r["sigma2"]), "residual_sd"),
    "tau2": lambda r: r.covariance(0, 0),
    "tau": lambda r: r.sd(0),
    "tau00": lambda r: r.covariance(0, 0),
    "tau01": lambda r: r.covariance(0, 1),
    "tau11": lambda r: r.covariance(1, 1),
    "correlation": FitRecord.correlation,
    "D": FitRecord.matrix,
    "icc": FitRecord.icc,
    "deff": lambda r: 1 + (r["rows"] / r["groups"] - 1) * float(r["icc"]),
    "effective_size": lambda r: r["rows"] / r["deff"],
    "rows": lambda r: r.fit.row_count,
    "groups": lambda r: len(r.effects.levels),
    "levels": lambda r: r.effects.levels,
    "sizes": lambda r: r.effects.sizes,
    "blups": lambda r: r.effects.blups[:, 0],
    "blup_matrix": lambda r: r.effects.blups,
    "blup_variances": lambda r: r.effects.conditional_cov[:, 0, 0],
    "group_coefficients": lambda r: r.with_printed_coefficients().group_coefficients(r.effects.group),
    "variance_lower": lambda r: r.effects.variance_intervals()[:, 0],
    "variance_upper": lambda r: r.effects.variance_intervals()[:, 1],
    "weights": lambda r: r.fit.shrinkage(r.effects.group),
    "by": lambda r: {
        each.group: FitRecord(r.fit, r.printout, each.group, from_sds=r.from_sds) for each in r.fit.random
    },
    "fitted": lambda r: r.fit.fitted,
    "fitted_fixed": lambda r: r.fit.fitted_fixed,
    "residuals": lambda r: r.fit.residuals,
    "X": lambda r: r.fit.matrices.x,
    "Z": FitRecord.random_matrix,
    "loglik": lambda r: r.shown_or(r.fit.loglik, "loglik"),
    "aic": lambda r: r.fit.aic,
    "bic": lambda r: r.fit.bic,
    "singular": lambda r: bool(r.fit.singular),
    "ml": lambda r: r.wrong("ml"),
    "ols": lambda r: r.wrong("ols"),
    "fixed_groups": lambda r: r.wrong("fixed-groups"),
    "no_slope": lambda r: r.wrong("no-slope"),
    "diagonal": lambda r: r.wrong("diagonal"),
    "default": FitRecord.default,
}


def _fit_of(record: Any) -> Fit:
    if not isinstance(record, FitRecord):
        raise ValueError("A fit is needed here.")
    return record.fit


def _likelihood_ratio(smaller: Any, larger: Any) -> dict[str, Any]:
    from mixed_models.comparison import likelihood_ratio

    test = likelihood_ratio(_fit_of(smaller), _fit_of(larger))
    return {"statistic": test.statistic, "df": test.df, "p": test.p_value, "p_boundary": test.p_value_boundary}


def _contrast(record: Any, weights: Any) -> dict[str, Any]:
    found = _fit_of(record).contrast([float(weight) for weight in weights])
    return {"estimate": found.estimate, "se": found.se, "df": found.df, "t": found.statistic, "p": found.p_value}


def _predict(record: Any, /, **values: Any) -> Any:
    import numpy as np

    known = _fit_of(record).model.columns
    if unknown := [name for name in values if name not in known]:
        raise ValueError(f"The model has no column '{unknown[0]}'. It has: {', '.join(known)}.")
    given = map(np.array, values.values())
    # The nameless column makes one row where the model needs no values.
    columns = np.broadcast_arrays(*(each if each.dtype.kind in "Ub" else each.astype(float) for each in given), [0])
    means = record.with_printed_coefficients().predict(dict(zip([*values, ""], columns, strict=True)))
    return means if any(isinstance(value, list) for value in values.values()) else means[0]


FIT_FUNCTIONS: dict[str, Callable[..., Any]] = {"lrt": _likelihood_ratio, "contrast": _contrast, "predict": _predict}
