"""Whether the luck of the draw made a question harder.

The mixed model says how much of a first attempt is the student's own. Each student's effect is predicted from their
other questions alone, and taken off. Givens and pool items are dealt at random, so what is left can be compared between
groups whether or not the model is true: the model only sharpens the comparison.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from grading.insight.findings import Estimate, FairnessComparison, FairnessFinding, StudentEffectModel
from grading.insight.statistics.contrasts import contrasts_of
from grading.insight.statistics.credits import centred, first_credit, mean_of
from grading.insight.statistics.work import QuestionWork
from mixed_models.data import MAX_ROWS, Floats
from mixed_models.errors import ModelError
from mixed_models.fitting import fit

FORMULA = "credit ~ question + (1 | student)"
SMALLEST_GROUP = 5
WORTH_A_FLAG = 0.05


@dataclass(frozen=True)
class _Test:
    given: str
    """Empty for the draw from a pool."""
    question: QuestionWork
    part: str
    group: str
    others: str
    credit: Floats
    effect: Floats
    inside: NDArray[np.bool_]


def fairness_of(questions: Sequence[QuestionWork], size: int, level: float) -> FairnessFinding:
    credits = {question.id: _question_credit(question, size) for question in questions}
    answered = [question for question in questions if not np.isnan(credits[question.id]).all()]
    model, residuals = _fit_students([credits[question.id] for question in answered], size)

    def effect_apart_from(left_out: Sequence[QuestionWork]) -> Floats:
        """The BLUP: the sum of a student's k residuals, over k + σ²/τ²."""
        if model is None or not model.student_sd:
            return np.zeros(size)
        kept = residuals[[all(question is not other for other in left_out) for question in answered]]
        count = (~np.isnan(kept)).sum(axis=0)
        return np.asarray(np.nansum(kept, axis=0) / (count + (model.residual_sd / model.student_sd) ** 2 + 1e-9))

    tests: list[_Test] = []
    for question in answered:
        pool = [other for other in answered if question.pool is not None and other.pool == question.pool]
        if len(pool) > 2 or (len(pool) == 2 and question is min(pool, key=lambda one: np.nanmean(credits[one.id]))):
            tests.append(_of_pool_item(question, pool, credits, effect_apart_from(pool)))
        tests += _of_givens(question, credits[question.id], effect_apart_from([question]))
    tests = [test for test in tests if min(test.inside.sum(), (~test.inside).sum()) >= SMALLEST_GROUP]
    # Pools and givens get equal shares of the level, or the many givens would drown the few pools.
    kinds = Counter(bool(test.given) for test in tests)
    made = [_compare(test, level / len(kinds) / kinds[bool(test.given)]) for test in tests]
    told = {(one.item, one.group) for one in made if one.flagged and not one.part}
    shown = [one for one in made if not one.part or (one.flagged and (one.item, one.group) not in told)]
    unfair = {one.item for one in shown if one.flagged}
    shown.sort(key=lambda one: one.item not in unfair)
    return FairnessFinding(model=model, tests=len(tests), comparisons=shown)


def _question_credit(question: QuestionWork, size: int) -> Floats:
    """Each part is centred first, so that leaving out a hard one does not look like doing well."""
    parts = [part for part in question.parts if part.first and part.points and not part.is_void]
    columns, points = [first_credit(part, size) for part in parts], [part.points for part in parts]
    usual = float(np.average([np.nanmean(column) for column in columns], weights=points)) if parts else 0
    return usual + mean_of([centred(column) for column in columns], size, points)


def _fit_students(credits: Sequence[Floats], size: int) -> tuple[StudentEffectModel | None, Floats]:
    """The model, and each question's credit less its fixed effect. A class too large to fit is thinned evenly."""
    table = np.reshape(credits, (len(credits), size))
    question, student = np.nonzero(~np.isnan(table))
    kept = student % (question.size // (MAX_ROWS * 9 // 10) + 1) == 0
    question, student = question[kept], student[kept]
    if np.unique(question).size < 2:
        return None, table
    names = np.array([f"{at:04d}" for at in range(len(credits))])
    try:
        fitted = fit(
            FORMULA, {"credit": table[question, student], "question": names[question], "student": student.astype(str)}
        )
    except ModelError:
        return None, table
    fixed = np.full(len(credits), np.nan)
    fixed[question] = fitted.fitted_fixed
    model = StudentEffectModel(
        formula=FORMULA,
        students=np.unique(student).size,
        rows=student.size,
        student_sd=float(fitted.group().sds[0]),
        residual_sd=float(np.sqrt(fitted.residual_variance or 0)),
    )
    return model, table - fixed[:, None]


def _of_pool_item(
    question: QuestionWork, pool: Sequence[QuestionWork], credits: dict[int, Floats], effect: Floats
) -> _Test:
    rest = [other for other in pool if other is not question]
    credit = np.concatenate([credits[question.id], mean_of([credits[other.id] for other in rest], effect.size)])
    seen, inside = ~np.isnan(credit), np.arange(credit.size) < effect.size
    others = f"“{rest[0].title}”" if len(rest) == 1 else "the pool's other items"
    return _Test("", question, "", "this item", others, credit[seen], np.tile(effect, 2)[seen], inside[seen])


def _of_givens(question: QuestionWork, credit: Floats, effect: Floats) -> Iterator[_Test]:
    parts = [part for part in question.parts if part.first and not part.is_void]
    outcomes = {"": credit} | {part.id: first_credit(part, credit.size) for part in parts if len(parts) > 1}
    givens = {student: own for student, own in question.givens.items() if not np.isnan(credit[student])}
    for name in next(iter(givens.values()), {}):
        for contrast in contrasts_of(name, {student: own.get(name) for student, own in givens.items()}):
            inside = np.zeros(credit.size, bool)
            inside[contrast.members] = True
            for part, outcome in outcomes.items():
                seen = ~np.isnan(outcome)
                yield _Test(
                    name, question, part, contrast.group, contrast.others, outcome[seen], effect[seen], inside[seen]
                )


def _compare(test: _Test, level: float) -> FairnessComparison:
    """The more cautious of two tests, as each fails where the other holds.

    Welch's is too bold when a small group happens to be all right or all wrong. The normal approximation to the
    randomisation test is too bold when a small group holds the few who failed.
    """
    adjusted = test.credit - test.effect
    groups = adjusted[test.inside], adjusted[~test.inside]
    difference = float(groups[0].mean() - groups[1].mean())
    sizes = np.array([group.size for group in groups])
    # A class that is all right or all wrong does not show that nobody could differ: allow for one who does.
    floor = 1 / adjusted.size
    shares = np.array([max(group.var(ddof=1), floor) for group in groups]) / sizes
    welch, freedom = np.sqrt(shares.sum()), shares.sum() ** 2 / (shares**2 / (sizes - 1)).sum()
    pooled = np.sqrt(max(adjusted.var(ddof=1), floor) * (1 / sizes).sum())
    reach = float(max(-stdtrit(freedom, level / 2) * welch, -ndtri(level / 2) * pooled))
    return FairnessComparison(
        kind="given" if test.given else "pool",
        given=test.given,
        item=test.question.id,
        title=test.question.title,
        part=test.part,
        group=test.group,
        others=test.others,
        students=int(sizes[0]),
        other_students=int(sizes[1]),
        credit=float(test.credit[test.inside].mean()),
        other_credit=float(test.credit[~test.inside].mean()),
        difference=Estimate(value=difference, low=max(difference - reach, -1), high=min(difference + reach, 1)),
        p_value=float(2 * max(stdtr(freedom, -abs(difference) / welch), ndtr(-abs(difference) / pooled))),
        flagged=abs(difference) > max(reach, WORTH_A_FLAG),
    )
