"""`summary()` of a model in R: lmer with lmerTest loaded, glmer, and lm or glm where there are no random effects.

The table of correlations between the fixed effects is left out, as with `correlation = FALSE`.
"""

import math

import numpy as np

from mixed_models.output import r_format
from mixed_models.output.printout import Shown, note, read_back
from mixed_models.output.r_format import common
from mixed_models.output.structure import SumsOfSquares, blocks_of
from mixed_models.result import Fit

_DIGITS = 4
_LINKS = {"binomial": "logit", "poisson": "log"}
_HEADINGS = {
    ("gaussian", "REML"): ["Linear mixed model fit by REML. t-tests use Satterthwaite's method [", "lmerModLmerTest]"],
    ("gaussian", "ML"): [
        "Linear mixed model fit by maximum likelihood . t-tests use Satterthwaite's",
        "  method [lmerModLmerTest]",
    ],
    ("generalised", "Laplace"): [
        "Generalized linear mixed model fit by maximum likelihood (Laplace",
        "  Approximation) [glmerMod]",
    ],
    ("generalised", "ML"): [
        "Generalized linear mixed model fit by maximum likelihood (Adaptive",
        "  Gauss-Hermite Quadrature, nAGQ = 25) [glmerMod]",
    ],
}


def summary(fit: Fit, shown: Shown, data_name: str) -> list[str]:
    if not fit.random:
        return _single_level(fit, shown, data_name)
    gaussian = fit.family == "gaussian"
    groups = "; ".join(f"{effects.group}, {len(effects.levels)}" for effects in reversed(fit.random))
    singular = ["optimizer (nloptwrap) convergence code: 0 (OK)"] * gaussian + [
        "boundary (singular) fit: see help('isSingular')"
    ]
    return [
        *_HEADINGS["gaussian" if gaussian else "generalised", fit.method],
        *([] if gaussian else [f" Family: {fit.family}  ( {_LINKS[fit.family]} )"]),
        f"Formula: {fit.model}",
        f"   Data: {data_name}",
        "",
        *_criteria(fit, shown),
        "",
        "Scaled residuals:",
        *r_format.quantiles(fit.pearson_residuals, _DIGITS),
        "",
        "Random effects:",
        *_random_effects(fit, shown),
        f"Number of obs: {fit.row_count}, groups:  {groups}",
        "",
        "Fixed effects:",
        *_coefficients(fit, shown),
        *(singular if fit.singular else []),
    ]


def _criteria(fit: Fit, shown: Shown) -> list[str]:
    if fit.method == "REML":
        criterion = common([round(fit.deviance, 1)], 7)[0]
        shown.loglik = -float(criterion) / 2
        return [f"REML criterion at convergence: {criterion}"]
    cells = common(np.round([fit.aic, fit.bic, fit.loglik, fit.deviance], 1), 7)
    shown.loglik = float(cells[2])
    names = ("AIC", "BIC", "logLik", "deviance", "df.resid")
    return r_format.vector(names, [*cells, str(fit.row_count - fit.parameter_count)])


def _random_effects(fit: Fit, shown: Shown) -> list[str]:
    groups: list[str] = []
    rows: list[tuple[str, str]] = []
    variances: list[float] = []
    correlations: list[list[str]] = []
    for effects in reversed(fit.random):
        for number, block in enumerate(blocks_of(effects)):
            groups += [effects.group + (f".{number}" if number else ""), *[""] * (len(block) - 1)]
            within = effects.correlations[np.ix_(block, block)].round(2) + 0.0
            room = 5 if (within < 0).any() else 4
            for row, place in enumerate(block):
                rows.append((effects.group, effects.terms[place]))
                variances.append(effects.variances[place])
                correlations.append([f"{value:.2f}".replace("nan", "NaN").rjust(room) for value in within[row, :row]])
                for other, cell in zip(block, correlations[-1], strict=False):
                    note(shown.correlation, effects.group, f"{effects.terms[other]},{effects.terms[place]}", cell)
    names = [term for _, term in rows]
    if fit.residual_variance is not None:
        groups, names, correlations = [*groups, "Residual"], [*names, ""], [*correlations, []]
        variances.append(fit.residual_variance)
    variance_cells, sd_cells = common(variances, _DIGITS), common(np.sqrt(variances), _DIGITS)
    for (group, term), variance, sd in zip(rows, variance_cells, sd_cells, strict=False):
        note(shown.variance, group, term, variance)
        note(shown.sd, group, term, sd)
    if fit.residual_variance is not None:
        shown.residual_variance, shown.residual_sd = float(variance_cells[-1]), float(sd_cells[-1])
    columns = [("Groups", groups), ("Name", names), ("Variance", variance_cells), ("Std.Dev.", sd_cells)]
    for place in range(max(map(len, correlations))):
        columns.append(("" if place else "Corr", [row[place] if place < len(row) else "" for row in correlations]))
    return r_format.table([""] * len(groups), columns, right=False)


def _coefficients(fit: Fit, shown: Shown) -> list[str]:
    letter = "t" if fit.family == "gaussian" else "z"
    p = fit.p_values.tolist()
    statistics, p_cells = common(fit.statistic.round(_DIGITS - 1), _DIGITS), r_format.p_values(p, _DIGITS - 1)
    # lmerTest formats its degrees of freedom together with the estimates and their errors.
    has_df = letter == "t" and bool(fit.random)
    others = np.concatenate([fit.se, fit.df]) if has_df else fit.se
    estimates, rest = r_format.estimates_and_errors(fit.coefficients, others, _DIGITS)
    errors, df = rest[: len(p)], rest[len(p) :]
    shown.fixed, shown.se = read_back(fit.names, estimates), read_back(fit.names, errors)
    shown.statistic, shown.p = read_back(fit.names, statistics), read_back(fit.names, p_cells)
    shown.df = read_back(fit.names, df) if has_df else {}
    columns = [("Estimate", estimates), ("Std. Error", errors), *[("df", df)] * has_df]
    columns += [(f"{letter} value", statistics), (f"Pr(>|{letter}|)", p_cells)]
    if not any(value < 0.1 for value in p):
        return r_format.table(fit.names, columns)
    return [*r_format.table(fit.names, [*columns, ("", r_format.stars(p))]), "---", r_format.LEGEND]


def _single_level(fit: Fit, shown: Shown, data_name: str) -> list[str]:
    coefficients = ["Coefficients:", *_coefficients(fit, shown), ""]
    if fit.residual_variance is None:
        call = f"glm(formula = {fit.model}, family = {fit.family}, data = {data_name})"
        dispersion = f"(Dispersion parameter for {fit.family} family taken to be 1)"
        return ["Call:", call, "", *coefficients, dispersion, "", f"AIC: {common([fit.aic], _DIGITS + 1)[0]}"]
    sums = SumsOfSquares.of(fit)
    sigma = common([float(f"{math.sqrt(fit.residual_variance):.4g}")], 7)[0]
    shown.residual_sd = float(sigma)
    lines = ["Call:", f"lm(formula = {fit.model}, data = {data_name})", ""]
    lines += ["Residuals:", *r_format.quantiles(fit.residuals, _DIGITS), "", *coefficients]
    lines.append(f"Residual standard error: {sigma} on {sums.residual_df} degrees of freedom")
    if sums.model_df:
        statistic, p = sums.f_test()
        p_cell = r_format.p_values([p], _DIGITS)[0]
        lines.append(f"Multiple R-squared:  {sums.r_squared:5.4g},\tAdjusted R-squared:  {sums.adjusted():5.4g}")
        lines.append(f"F-statistic: {statistic:5.4g} on {sums.model_df} and {sums.residual_df} DF,  p-value: {p_cell}")
    return lines
