"""The models that students fit by mistake, each derived from the right one."""

from dataclasses import replace

import numpy as np

from mixed_models.errors import ModelError
from mixed_models.fitting import fit_matrices, ols
from mixed_models.formula import parse_formula
from mixed_models.matrices import Matrices, build_predictors
from mixed_models.model import Model, RandomTerm, Terms, quote
from mixed_models.result import Fit, Method

WRONG_MODELS = ("ols", "fixed-groups", "ml", "no-slope", "diagonal")


def wrong_model(name: str, model: Model, method: Method) -> tuple[Model, Method] | None:
    """None where the mistake changes nothing, as with "no-slope" in a model that has none."""
    if name not in WRONG_MODELS:
        raise ModelError(f"There is no wrong model '{name}'. There are: {', '.join(WRONG_MODELS)}.")
    if not model.random:
        return None
    if name == "ml":
        return (model, "ML") if method == "REML" else None
    if name == "ols":
        wrong = replace(model, random=())
    elif name == "fixed-groups":
        dummies = (":".join(f"factor({quote(column)})" for column in term.group) for term in model.random)
        wrong = parse_formula(" + ".join((str(replace(model, random=())), *dummies)))
    elif name == "no-slope":
        wrong = replace(
            model, random=tuple(dict.fromkeys(RandomTerm(Terms(True), t.group, True, t.spelling) for t in model.random))
        )
    else:
        wrong = replace(model, random=tuple(map(_uncorrelated, model.random)))
    return None if wrong == model else (wrong, method)


def _uncorrelated(term: RandomTerm) -> RandomTerm:
    return replace(term, correlated=term.effects.intercept + len(term.effects.terms) == 1)


def fit_wrong(name: str, right: Fit) -> Fit | None:
    """The exact fit of a wrong model, on the rows that the right one used."""
    found = wrong_model(name, right.model, right.method)
    if found is None:
        return None
    if name == "ols":
        return ols(right)
    model, method = found
    matrices = right.matrices
    if model != right.model:
        predictors = build_predictors(model, matrices.data, matrices.rows, matrices.factors)
        matrices = replace(matrices, **vars(predictors), model=model)
    if name == "fixed-groups":
        matrices = _without_aliases(matrices)
    return fit_matrices([matrices], method, right.family)[0]


def _without_aliases(matrices: Matrices) -> Matrices:
    """Drops each column that earlier ones explain, as `lm` does: group dummies span any predictor set by group."""
    x = matrices.x
    basis = np.empty(x.T.shape)
    kept: list[int] = []
    for place, column in enumerate(x.T):
        left = column
        for _ in range(2):
            left = left - basis[: len(kept)] @ left @ basis[: len(kept)]
        if left @ left > 1e-14 * (column @ column):
            basis[len(kept)] = left / np.sqrt(left @ left)
            kept.append(place)
    return replace(matrices, x=x[:, kept], names=tuple(matrices.names[place] for place in kept))
