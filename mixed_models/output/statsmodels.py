"""`summary()` of statsmodels' MixedLM, with `groups` given by name, and the coefficient table of its OLS."""

import math

import numpy as np

from mixed_models.output.printout import Shown, note, read_back
from mixed_models.output.structure import blocks_of, is_nested, own_column, pieces
from mixed_models.result import Fit

_TITLE = "Mixed Linear Model Regression Results"
_Z_95 = 1.959963984540054


def can_print(fit: Fit) -> bool:
    """MixedLM has one covariance matrix, for its groups; every other effect is a lone variance component."""
    sizes = [size for effects in fit.random for size in effects.blocks]
    return fit.family == "gaussian" and not fit.model.offsets and set(sizes[1 if is_nested(fit) else 0 :]) <= {1}


def summary(fit: Fit, shown: Shown) -> list[str]:
    if not fit.random:
        return _least_squares(fit, shown)
    assert fit.residual_variance is not None
    sizes = fit.random[0].sizes if is_nested(fit) else np.array([fit.row_count])
    scale, loglik = f"{fit.residual_variance:.4f}", f"{fit.loglik:.4f}"
    shown.residual_variance, shown.loglik = float(scale), float(loglik)
    facts = [
        ["Model:", "MixedLM", "Dependent Variable:", fit.model.response.label],
        ["No. Observations:", str(fit.row_count), "Method:", fit.method],
        ["No. Groups:", str(len(sizes)), "Scale:", scale],
        ["Min. group size:", str(sizes.min()), "Log-Likelihood:", loglik],
        ["Max. group size:", str(sizes.max()), "Converged:", "Yes"],
        ["Mean group size:", f"{sizes.mean():.1f}", "", ""],
    ]
    heading = ["", "Coef.", "Std.Err.", "z", "P>|z|", "[0.025", "0.975]"]
    rows = [heading, *_fixed(fit, shown), *_variances(fit, shown, math.sqrt(fit.residual_variance))]
    width = max(sum(_widths(table)) + len(table[0]) - 1 for table in (facts, rows))
    fact_lines, (heading_line, *lines) = _stretched(facts, width, False), _stretched(rows, width, True)
    title = " " * ((width - len(_TITLE)) // 2) + _TITLE
    return [title, "=" * width, *fact_lines, "-" * width, heading_line, "-" * width, *lines, "=" * width]


def _name(fit: Fit, name: str) -> str:
    parts = (
        piece.label + ("" if piece.level is None else f"[{'T.' * piece.is_contrast}{piece.level}]")
        for piece in pieces(fit, name)
    )
    return ":".join(parts).replace("as.factor(", "C(").replace("factor(", "C(").replace("^", " ** ") or "Intercept"


def _in_patsy_order(fit: Fit, rows: list[list[str]]) -> list[list[str]]:
    """Terms of factors alone come first; the others are gathered by their numeric variables."""
    numeric = [frozenset(piece.label for piece in pieces(fit, name) if piece.level is None) for name in fit.names]
    order = [frozenset(), *numeric]
    return [row for _, row in sorted(zip(numeric, rows, strict=True), key=lambda pair: order.index(pair[0]))]


def _noted(fit: Fit, shown: Shown, columns: list[list[str]]) -> list[list[str]]:
    shown.fixed, shown.se, shown.statistic, shown.p = (read_back(fit.names, column) for column in columns[:4])
    return _in_patsy_order(fit, [[_name(fit, name), *cells] for name, *cells in zip(fit.names, *columns, strict=True)])


def _fixed(fit: Fit, shown: Shown) -> list[list[str]]:
    estimates, errors = fit.coefficients, fit.se_hessian
    z = estimates / errors
    p = [math.erfc(abs(value) / math.sqrt(2)) for value in z]
    columns = (estimates, errors, z, p, estimates - _Z_95 * errors, estimates + _Z_95 * errors)
    return _noted(fit, shown, [[f"{value:.3f}" for value in column] for column in columns])


def _variances(fit: Fit, shown: Shown, sigma: float) -> list[list[str]]:
    """statsmodels multiplies the standard error of D / σ² by σ, not σ², and so does this."""
    matrix: list[list[str]] = []
    components: list[list[str]] = []
    nested = is_nested(fit)
    for effects in fit.random:
        column = own_column(fit, effects)
        names = [_name(fit, term) if pieces(fit, term) else column for term in effects.terms]
        errors = sigma * effects.relative_cov_se
        for block in blocks_of(effects):
            rows = matrix if nested and effects.place == block.start == 0 else components
            for i, j in ((row, other) for row in block for other in range(block.start, row + 1)):
                cell = f"{effects.cov[i, j]:.3f}"
                if i == j:
                    note(shown.variance, effects.group, effects.terms[i], cell)
                else:
                    note(shown.covariance, effects.group, f"{effects.terms[j]},{effects.terms[i]}", cell)
                label = f"{names[i]} Var" if i == j else f"{names[j]} x {names[i]} Cov"
                rows.append([label, cell, f"{errors[i, j]:.3f}" if errors[i, j] > 0 else "", *[""] * 4])
    return matrix + sorted(components)


def _widths(rows: list[list[str]]) -> list[int]:
    return [max(map(len, column)) for column in zip(*rows, strict=True)]


def _stretched(rows: list[list[str]], width: int, has_heading: bool) -> list[str]:
    """Spare room goes evenly between the columns, and what is left over to the first."""
    widths = _widths(rows)
    gap, extra = divmod(width - sum(widths), len(widths) - 1)
    widths[0] += extra
    lines = []
    for number, (first, *cells) in enumerate(rows):
        align = str.ljust if not has_heading else str.rjust if number else str.center
        padded = (align(cell, room) for cell, room in zip(cells, widths[1:], strict=True))
        lines.append((" " * gap).join((first.ljust(widths[0]), *padded)))
    return lines


def _least_squares(fit: Fit, shown: Shown) -> list[str]:
    def cell(value: float, decimals: int = 3) -> str:
        return f"{value:.{decimals}{'f' if 1e-4 <= abs(value) < 1e4 else 'g'}}"

    columns = [[cell(value, 4) for value in fit.coefficients], list(map(cell, fit.se)), list(map(cell, fit.statistic))]
    columns += [[f"{p:.3f}" for p in fit.p_values], *(list(map(cell, limit)) for limit in fit.intervals().T)]
    rows = [["", "coef", "std err", "t", "P>|t|", "[0.025", "0.975]"], *_noted(fit, shown, columns)]
    room = max(10, _widths(rows)[0])
    heading, *lines = (
        name.ljust(room) + "".join(text.rjust(size) for text, size in zip(cells, (11, 11, 11, 11, 12, 12), strict=True))
        for name, *cells in rows
    )
    return ["=" * len(heading), heading, "-" * len(heading), *lines, "=" * len(heading)]
