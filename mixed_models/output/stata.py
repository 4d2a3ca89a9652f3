"""The output of Stata's mixed, melogit, mepoisson and regress, without the log of iterations."""

import math

import numpy as np

from mixed_models.model import INTERCEPT
from mixed_models.output.printout import Shown, note, read_back
from mixed_models.output.structure import Piece, SumsOfSquares, blocks_of, is_nested, own_column, pieces
from mixed_models.random_effects import RandomEffects
from mixed_models.result import Fit

_WIDTH = 78
_Z_95 = 1.959963984540054
_MODELS = {"binomial": "logistic", "poisson": "Poisson"}


def can_print(fit: Fit) -> bool:
    if not fit.random:
        return fit.family == "gaussian"
    return is_nested(fit) or all(effects.terms == (INTERCEPT,) for effects in fit.random)


def general(value: float) -> str:
    """Stata's %9.0g: eight characters and a sign, with no zero before the point."""
    if not math.isfinite(value):
        return "."
    size = abs(value)
    if size and not 1e-5 <= size < 1e7:
        return f"{value:.2e}"
    text = f"{size:.{7 if size < 1 else 7 - len(str(int(size)))}f}"
    text = (text.rstrip("0").rstrip(".") if "." in text else text).lstrip("0") or "0"
    return f"-{text}" if value < 0 else text


def summary(fit: Fit, shown: Shown) -> list[str]:
    if not fit.random:
        return [*_regress(fit, shown), "", *_coefficients(fit, shown, "t", 12), "-" * _WIDTH]
    variances = _variances(fit, shown)
    if fit.family != "gaussian":
        stub = max(12, *(len(label) for label, _ in variances))
        lines = [*_header(fit, shown), *_coefficients(fit, shown, "z", stub)]
        for label, cells in variances:
            if cells:
                lines.append(f"{label:>{stub}} |  {cells[0]:>9}  {cells[1]:>9}{cells[2]:>30}   {cells[3]:>9}")
            else:
                lines += [_rule(stub), f"{label.split(':')[0]:<{stub}} |"]
        return [*lines, "-" * (stub + 66)]
    lines = [*_header(fit, shown), "", *_coefficients(fit, shown, "z", 12)]
    lines += ["-" * len(lines[-1]), "", "-" * _WIDTH]
    stub = max(28, *(len(label) for label, _ in variances))
    lines.append(f"{'Random-effects parameters ':>{stub}} |   Estimate   Std. err.     [95% conf. interval]")
    for label, cells in variances:
        if not cells or label == "var(Residual)":
            lines.append("-" * (stub + 1) + "+" + "-" * 48)
        numbers = f"  {cells[0]:>9}  {cells[1]:>9}     {cells[2]:>9}   {cells[3]:>9}" if cells else ""
        lines.append(f"{label:{'>' if cells else '<'}{stub}} |{numbers}")
    return [*lines, "-" * _WIDTH, _against_linear_model(fit)]


def _beside(left: str, name: str, value: str) -> str:
    return f"{left:<47} {name:<17} = {value:>10}"


def _rule(stub: int) -> str:
    return "-" * (stub + 1) + "+" + "-" * 64


def _header(fit: Fit, shown: Shown) -> list[str]:
    from scipy.special import chdtrc

    lines = [
        _beside(
            f"Mixed-effects {_MODELS.get(fit.family, fit.method)} regression", "Number of obs", f"{fit.row_count:,}"
        )
    ]
    if len(fit.random) == 1 or not is_nested(fit):
        name, sizes = (
            (fit.random[0].group, fit.random[0].sizes) if is_nested(fit) else ("_all", np.array([fit.row_count]))
        )
        lines += [_beside(f"Group variable: {name}", "Number of groups", f"{len(sizes):,}"), f"{'':48}Obs per group:"]
        for what, size in (("min", f"{sizes.min():,}"), ("avg", f"{sizes.mean():,.1f}"), ("max", f"{sizes.max():,}")):
            lines.append(_beside("", what.rjust(17), size))
    else:
        lines += ["", "        Grouping information", f"{'':8}{'-' * 61}"]
        lines.append(f"{'|':>25}     No. of       Observations per group")
        lines += [
            f"{'Group variable |':>25}     groups    Minimum    Average    Maximum",
            f"{'':8}{'-' * 16}+{'-' * 44}",
        ]
        for effects in fit.random:
            sizes = effects.sizes
            counts = f"{len(sizes):>11,}{sizes.min():>11,}{sizes.mean():>11,.1f}{sizes.max():>11,}"
            lines.append(f"{own_column(fit, effects):>23} |{counts}")
        lines += [f"{'':8}{'-' * 61}", ""]
    if fit.family != "gaussian":
        lines += ["", f"Integration method: {'laplace' if fit.method == 'Laplace' else 'mvaghermite'}", ""]
    slopes = [place for place, name in enumerate(fit.names) if name != INTERCEPT]
    estimates = fit.coefficients[slopes]
    wald = float(estimates @ np.linalg.solve(fit.covariance[np.ix_(slopes, slopes)], estimates))
    loglik = f"{fit.loglik:.8g}"
    shown.loglik = float(loglik)
    likelihood = f"Log {'restricted-' * (fit.method == 'REML')}likelihood = {loglik:>10}"
    lines.append(_beside("", f"Wald chi2({len(slopes)})", f"{wald:.2f}" if slopes else "."))
    return [*lines, _beside(likelihood, "Prob > chi2", f"{chdtrc(len(slopes), wald):.4f}" if slopes else ".")]


def _variable(piece: Piece) -> str:
    return piece.label.removeprefix("as.").removeprefix("factor(").removesuffix(")") if piece.level else piece.label


def _coefficients(fit: Fit, shown: Shown, letter: str, least_stub: int) -> list[str]:
    estimates, errors = list(map(general, fit.coefficients)), list(map(general, fit.se))
    statistics = [f"{value:.2f}" for value in fit.statistic]
    p = [f"{value:.3f}" for value in (fit.p_values_z if letter == "z" else fit.p_values)]
    shown.fixed, shown.se, shown.statistic, shown.p = (
        read_back(fit.names, c) for c in (estimates, errors, statistics, p)
    )
    limits = fit.intervals(normal=letter == "z")
    rows: list[tuple[str, str]] = []
    previous = ""
    for at in sorted(range(len(fit.names)), key=lambda at: fit.names[at] == INTERCEPT):
        parts = pieces(fit, fit.names[at])
        term = "#".join("c." * (len(parts) > 1 and part.level is None) + _variable(part) for part in parts) or "_cons"
        levels = "#".join(part.level for part in parts if part.level is not None)
        # A factor's levels are listed under its name, and set off by blank lines.
        heading = term if levels else ""
        if heading != previous:
            rows += [("", "")] * bool(rows) + [(heading, "")] * bool(heading)
        previous = heading
        low, high = map(general, limits[at])
        numbers = f"  {estimates[at]:>9}  {errors[at]:>9} {statistics[at]:>8}   {p[at]}    {low:>9}   {high:>9}"
        rows.append((f"{levels} " if levels else term, numbers))
    response = fit.model.response.label
    stub = max(least_stub, len(response), *(len(label) for label, _ in rows))
    titles = f"{response:>{stub}} | Coefficient  Std. err.      {letter}    P>|{letter}|     [95% conf. interval]"
    return ["-" * (stub + 66), titles, _rule(stub), *(f"{label:>{stub}} |{numbers}" for label, numbers in rows)]


def _variance_cells(variance: float, error: float) -> list[str]:
    """The interval is taken on the log scale."""
    if variance <= 0 or not 0 < _Z_95 * error / variance < 200:
        return [general(variance), ".", ".", "."]
    factor = math.exp(_Z_95 * error / variance)
    return [general(value) for value in (variance, error, variance / factor, variance * factor)]


def _variances(fit: Fit, shown: Shown) -> list[tuple[str, list[str]]]:
    """Labels with their cells; a label without cells opens an equation."""
    rows: list[tuple[str, list[str]]] = []
    for effects in fit.random:
        independent = len(effects.terms) > 1 and set(effects.blocks) == {1}
        for block in [range(len(effects.terms))] if independent else blocks_of(effects):
            structure = "Independent" if independent else "Unstructured" if len(block) > 1 else "Identity"
            crossed = not is_nested(fit) and effects is not fit.random[-1]
            rows.append((f"{'_all' if crossed else own_column(fit, effects)}: {structure}", []))
            rows += _equation(effects, block, f"R.{effects.group}" if crossed else "_cons", not independent, shown)
    if fit.residual_variance is not None:
        rows.append(("var(Residual)", _variance_cells(fit.residual_variance, fit.residual_variance_se or 0)))
        shown.residual_variance = float(rows[-1][1][0])
    return rows


def _equation(
    effects: RandomEffects, block: range, constant: str, correlated: bool, shown: Shown
) -> list[tuple[str, list[str]]]:
    places = sorted(block, key=lambda place: effects.terms[place] == INTERCEPT)
    names = [constant if term == INTERCEPT else term for term in effects.terms]
    errors = effects.cov_se
    rows = []
    for i in places:
        rows.append((f"var({names[i]})", _variance_cells(effects.cov[i, i], errors[i, i])))
        note(shown.variance, effects.group, effects.terms[i], rows[-1][1][0])
    for i, j in ((i, j) for at, i in enumerate(places) for j in places[at + 1 :] if correlated):
        value, error = effects.cov[i, j], errors[i, j]
        cells = [general(number) for number in (value, error, value - _Z_95 * error, value + _Z_95 * error)]
        rows.append((f"cov({names[i]},{names[j]})", cells))
        note(shown.covariance, effects.group, f"{effects.terms[min(i, j)]},{effects.terms[max(i, j)]}", cells[0])
    return rows


def _against_linear_model(fit: Fit) -> str:
    """With one variance, the test allows for its being on the boundary; with more, it is conservative."""
    from scipy.special import chdtrc

    sums, x = SumsOfSquares.of(fit), fit.matrices.x
    count = sums.residual_df if fit.method == "REML" else fit.row_count
    deviance = count * (1 + math.log(2 * math.pi * sums.residual / count))
    if fit.method == "REML":
        deviance += float(np.linalg.slogdet(x.T @ x)[1])
    statistic, df = max(0.0, deviance - fit.deviance), fit.parameter_count - len(fit.names) - 1
    name = "chibar2" if df == 1 else "chi2"
    p = chdtrc(df, statistic) / (2 if df == 1 else 1) if statistic > 1e-6 else 1
    right = f"Prob {'>=' if df == 1 else '>'} {name} = {p:.4f}"
    left = f"LR test vs. linear model: {name}({'01' if df == 1 else df}) = {statistic:.2f} "
    return left.ljust(_WIDTH - len(right)) + right


def _regress(fit: Fit, shown: Shown) -> list[str]:
    sums = SumsOfSquares.of(fit)
    statistic, p = sums.f_test()
    root = f"{math.sqrt(sums.residual / sums.residual_df):.5g}".removeprefix("0")
    shown.residual_sd = float(root)

    def source(name: str, squares: float, df: int) -> str:
        return f"{name:>12} |{squares:>12.9g}{df:>10,}{f'{squares / df:.9g}' if df else '.':>12}"

    shown.residual_variance = float(source("", sums.residual, sums.residual_df).split()[-1])
    rule = "-" * 13 + "+" + "-" * 34
    rows = [
        ("      Source |       SS           df       MS", "Number of obs", f"{fit.row_count:,}"),
        (rule, f"F({sums.model_df}, {sums.residual_df})", f"{statistic:.2f}"),
        (source("Model", sums.model * bool(sums.model_df), sums.model_df), "Prob > F", f"{p:.4f}"),
        (source("Residual", sums.residual, sums.residual_df), "R-squared", f"{sums.r_squared:.4f}"),
        (rule, "Adj R-squared", f"{sums.adjusted():.4f}"),
        (source("Total", sums.model + sums.residual, sums.model_df + sums.residual_df), "Root MSE", root),
    ]
    return [f"{left:<50} {name:<15} = {value.replace('nan', '.'):>9}" for left, name, value in rows]
