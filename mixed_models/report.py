"""A fit as the `fit` command gives it: as JSON, or as text for a person."""

from collections.abc import Sequence
from typing import Any

from mixed_models.data import Floats, row_count
from mixed_models.model import INTERCEPT
from mixed_models.result import Fit


def as_json(fit: Fit) -> dict[str, Any]:
    def by_name(values: Floats) -> dict[str, float]:
        return dict(zip(fit.names, values.tolist(), strict=True))

    gaussian = fit.family == "gaussian"
    return {
        "formula": str(fit.model),
        "method": fit.method,
        "family": fit.family,
        "categorical": list(fit.matrices.categorical),
        "rows": fit.row_count,
        "rows_left_out": row_count(fit.matrices.data) - fit.row_count,
        "fixed": by_name(fit.coefficients),
        "se": by_name(fit.se),
        "se_hessian": by_name(fit.se_hessian),
        **({"df": by_name(fit.df)} if gaussian else {}),
        "p": by_name(fit.p_values),
        "random": [{"group": e.group, "terms": list(e.terms), "cov": e.cov.tolist()} for e in fit.random],
        "residual_variance": fit.residual_variance,
        "loglik": fit.loglik,
        "singular": fit.singular,
        "blups": [
            {"group": e.group, "terms": list(e.terms), "values": dict(zip(e.levels, e.blups.tolist(), strict=True))}
            for e in fit.random
        ],
    }


def as_text(fit: Fit) -> str:
    left_out = row_count(fit.matrices.data) - fit.row_count
    rows = f"{fit.row_count:,} rows" + (f" ({left_out:,} left out for missing values)" if left_out else "")
    counts = [rows, *(f"{len(effects.levels):,} groups of {effects.group}" for effects in fit.random)]
    heading = [
        str(fit.model),
        f"{fit.family.capitalize()}, by {fit.method}: {', '.join(counts)}",
        f"Log-likelihood {fit.loglik:.4f}, AIC {fit.aic:.2f}, BIC {fit.bic:.2f}",
    ]
    sections = ["\n".join(heading), _fixed_table(fit), _random_table(fit)]
    if fit.family != "poisson" and {effects.terms for effects in fit.random} == {(INTERCEPT,)}:
        scale = " on the latent scale" if fit.family == "binomial" else ""
        sections.append(f"ICC{scale} {fit.icc:.4f}, design effect {fit.design_effect:.3f}")
    if fit.singular:
        sections.append("The fit is singular: a variance is zero, or random effects are perfectly correlated.")
    return "\n\n".join(filter(None, sections))


def _fixed_table(fit: Fit) -> str:
    low, high = fit.intervals().T
    tests = {"df": fit.df, "t": fit.statistic} if fit.family == "gaussian" else {"z": fit.statistic}
    columns = {"Estimate": fit.coefficients, "SE": fit.se, "2.5%": low, "97.5%": high}
    brief = {**tests, "p": fit.p_values}
    body = [
        [name, *(f"{c[place]:.6g}" for c in columns.values()), *(f"{c[place]:.4g}" for c in brief.values())]
        for place, name in enumerate(fit.names)
    ]
    return _table([["Fixed effect", *columns, *brief], *body])


def _random_table(fit: Fit) -> str:
    body = []
    for effects in fit.random:
        starts = [sum(effects.blocks[:place]) for place, size in enumerate(effects.blocks) for _ in range(size)]
        for place, (term, variance) in enumerate(zip(effects.terms, effects.variances, strict=True)):
            correlations = " ".join(f"{value:.3f}" for value in effects.correlations[place, starts[place] : place])
            body.append([f"{effects.group} {term}", f"{variance:.6g}", f"{variance**0.5:.6g}", correlations])
    if fit.residual_variance is not None:
        body.append(["Residual", f"{fit.residual_variance:.6g}", f"{fit.residual_variance**0.5:.6g}", ""])
    return _table([["Random effect", "Variance", "SD", "Correlation" * any(row[3] for row in body)], *body])


def _table(rows: Sequence[Sequence[str]]) -> str:
    if len(rows) == 1:
        return ""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]).rstrip() for row in rows)
