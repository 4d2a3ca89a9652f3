"""Difficulty and discrimination on first attempts, and the signs of a wrong key."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.special import bdtr, stdtr

from grading.insight import intervals
from grading.insight.findings import Estimate
from grading.insight.statistics.credits import centred, first_credit, mean_of
from grading.insight.statistics.patterns import Pattern
from grading.insight.statistics.work import PartWork, QuestionWork
from mixed_models.data import Floats

FEWEST_STUDENTS = 8
SIGNS_OF_A_WRONG_KEY = 3
HARDEST_FAIR_PART = 0.15
AMONG_THE_STRONGEST = 4
AGAINST_A_SURPRISE, AGAINST_A_KNOWN_TRAP = 0.5, 0.2


def strengths(questions: Sequence[QuestionWork], size: int) -> dict[tuple[int, str], Floats]:
    """For each part, how each student did on the other questions, or on the other parts if there is only one.

    The parts of a question share their givens and are worked from each other, so they would flatter each other.
    """
    parts = {
        (q.id, p.id): centred(first_credit(p, size)) for q in questions for p in q.parts if p.first and not p.is_void
    }
    answered = {question for question, _ in parts}
    elsewhere = {q.id: mean_of([c for (other, _), c in parts.items() if other != q.id], size) for q in questions}
    return {
        (q.id, p.id): elsewhere[q.id]
        if len(answered) > 1
        else mean_of([credit for place, credit in parts.items() if place != (q.id, p.id)], size)
        for q in questions
        for p in q.parts
    }


def discrimination(credit: Floats, strength: Floats) -> Estimate | None:
    both = ~np.isnan(credit + strength)
    if both.sum() < FEWEST_STUDENTS or np.ptp(credit[both]) == 0 or np.ptp(strength[both]) < 1e-9:
        return None
    return intervals.correlation(float(np.corrcoef(credit[both], strength[both])[0, 1]), int(both.sum()))


def why_miskeyed(part: PartWork, strength: Floats, patterns: Sequence[Pattern], level: float) -> str:
    """Empty unless there is a sign that a part which is merely hard would not give."""
    if part.is_void or part.kind == "essay" or len(part.first) < FEWEST_STUDENTS:
        return ""
    level /= SIGNS_OF_A_WRONG_KEY
    credit, count = first_credit(part, strength.size), len(part.first)
    right = np.flatnonzero(credit == 1).tolist()
    for description, rival, usual_share in sorted(_rivals(part, patterns), key=lambda one: -len(one[1]))[:1]:
        outnumbers = bdtr(len(right), len(right) + len(rival), usual_share) <= level
        if outnumbers and _is_preferred(rival, right, np.where(np.isnan(credit), np.nan, strength)):
            return (
                f"Of {count} first attempts, {len(right)} agree with the key and {len(rival)} with each other "
                f"({description}), and the strongest students do not side with the key."
            )
    found = discrimination(credit, strength)
    if found and found.value < 0:
        freedom = int((~np.isnan(credit + strength)).sum()) - 2
        if stdtr(freedom, found.value * np.sqrt(freedom / max(1 - found.value**2, 1e-12))) <= level:
            return "Students who did well on the rest of the assignment did worse here than those who did badly."
    if (found is None or found.value <= 0) and bdtr(len(right), count, HARDEST_FAIR_PART) <= level:
        return f"Of {count} first attempts, {len(right)} agree with the key, and strong students did no better."
    return ""


def _rivals(part: PartWork, patterns: Sequence[Pattern]) -> Iterator[tuple[str, list[int], float]]:
    """Each answer that several gave first, its students, and the least share that a sound key holds against it."""
    for pattern in patterns:
        firsts = [attempt.student for attempt in pattern.attempts if part.first[attempt.student] is attempt]
        yield pattern.description.replace("The ", "the ").replace("Within", "within"), firsts, AGAINST_A_SURPRISE
    # A key that is wrong may call the right answer a mistake.
    for name, title in part.mistakes.items():
        firsts = [student for student, attempt in part.first.items() if name in attempt.mistakes]
        yield f"marked as “{title}”", firsts, AGAINST_A_KNOWN_TRAP


def _is_preferred(rival: list[int], right: list[int], strength: Floats) -> bool:
    """A trap catches the weaker students, and the strongest escape it. A wrong key catches the strongest too."""
    known = ~np.isnan(strength)
    if not right:
        return True
    if not known[right].any() or not known[rival].any():
        return False
    strongest = strength >= np.nanquantile(strength, 2 / 3)
    lead = np.nanmean(strength[right]) - np.nanmean(strength[rival])
    error = np.nanstd(strength) * np.sqrt(1 / known[right].sum() + 1 / known[rival].sum())
    return bool(AMONG_THE_STRONGEST * strongest[right].sum() <= strongest[rival].sum() and lead <= error)
