"""The bundled bank's skill codes, in words."""

TITLES = {
    "A1": "Mean, group offset and noise",
    "A2": "Deriving the covariance within a group",
    "A3": "Compound-symmetry matrices",
    "A4": "Runs of errors with one sign",
    "A5": "Reading a spaghetti plot",
    "A6": "Writing a model for the software",
    "A7": "Interactions in a table of means",
    "B1": "Computing the ICC",
    "B2": "The ICC from a fitted model",
    "B3": "What an ICC means",
    "B4": "Seeing the ICC in a plot",
    "C1": "The design effect",
    "C2": "Effective sample size",
    "C3": "Which way OLS errs",
    "C4": "Standard errors between and within groups",
    "C5": "Comparing a mixed model with OLS",
    "C6": "Reading fixed effects",
    "C7": "The assumption that clustering breaks",
    "C8": "Inference with few groups",
    "D1": "The shrinkage weight",
    "D2": "Predicting a group's effect",
    "D3": "Shrinkage in groups of unequal size",
    "D4": "BLUPs in matrix form",
    "D5": "Fixed or random groups",
    "E1": "The variance at a visit",
    "E2": "The covariance of two visits",
    "E3": "Subject effects and residuals",
    "E4": "Reading residual plots",
    "F1": "Moving the origin",
    "F2": "Variances after centring",
    "F3": "Where the variance is least",
    "F4": "Intercepts on a link scale",
    "F5": "Refitting after centring",
    "F6": "Choosing a reference point",
    "F7": "Reading logistic and Poisson fits",
    "G1": "Writing design matrices",
    "G2": "Shifting the intercept",
    "G3": "A shift on the response scale",
    "G4": "The intercept-only model",
}


def title_of(skill: str) -> str:
    """A label of an author's own is shown as they wrote it."""
    return TITLES.get(skill, skill)


def label_of(skill: str) -> str:
    """For staff, who also meet the code in items' files."""
    return f"{TITLES[skill]} ({skill})" if skill in TITLES else skill
