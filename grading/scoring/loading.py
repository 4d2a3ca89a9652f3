"""Histories and rules, read from the database in a fixed number of queries."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import Any

from django.db.models import QuerySet

from courses.deadlines import Window
from courses.models import Scoring
from grading.models import Answer, Correction, HintUse, Mark, Question
from grading.models.fields import fraction_of
from grading.scoring.history import Attempt, Change, Hint, History, Judgement, Weights, weights_of
from grading.scoring.score import Rules
from question_bank.models import ItemVersion

ANSWER_COLUMNS = ("question_id", "id", "part", "arrived_at", "is_repeat")
MARK_COLUMNS = tuple(
    f"marks__{name}" for name in ("id", "outcome", "credit", "by_person", "needs_person", "correction_id")
)


def rules_of(window: Window) -> Rules:
    assignment = window.assignment
    return Rules(
        last_counts=assignment.scoring == Scoring.LAST,
        hint_cost=Fraction(assignment.hint_cost_percent, 100),
        due_at=window.due_at,
        penalty=window.penalty,
    )


def version_weights(parts: Iterable[Mapping[str, str]], voided: Collection[str] = ()) -> Weights:
    """From an item version's stored list of parts."""
    return weights_of({part["id"]: fraction_of(part["points"]) for part in parts}, voided)


def judgement_of(mark: Mark) -> Judgement:
    return Judgement(mark.pk, mark.outcome, mark.credit, mark.by_person, mark.needs_person, mark.correction_id)


def load_histories(questions: QuerySet[Question]) -> dict[int, History]:
    """The history of each question, by id, in at most five queries. It reads no answer's text."""
    rows = list(questions.order_by().values_list("id", "version_id", "has_hints", "has_corrections"))
    versions = ItemVersion.objects.filter(pk__in={row[1] for row in rows}).values_list("id", "parts")
    weights = {version: version_weights(parts) for version, parts in versions}
    histories = {row[0]: History(weights[row[1]]) for row in rows}
    if rows:
        among = questions.order_by().values("id")
        answers = Answer.objects.filter(question__in=among).order_by("id", "marks__id")
        add_attempts(histories, answers.values_list(*ANSWER_COLUMNS, *MARK_COLUMNS))
        if any(row[2] for row in rows):
            add_hints(histories, HintUse.objects.filter(question__in=among))
        if any(row[3] for row in rows):
            add_changes(histories, Correction.objects.filter(question__in=among))
    return histories


def add_attempts(histories: Mapping[int, History], rows: Iterable[tuple[Any, ...]]) -> None:
    """Rows start with `ANSWER_COLUMNS` and `MARK_COLUMNS`, in the order of answers and then of marks."""
    last, marks = None, list[Judgement]()
    for row in rows:
        if row[1] != last:
            last, marks = row[1], []
            # A question made since its row was read has no history here, and is left out.
            if history := histories.get(row[0]):
                history.attempts.append(Attempt(row[1], row[2], row[3], row[4], marks))
        if row[5] is not None:
            marks.append(Judgement._make(row[5:11]))


def add_hints(histories: Mapping[int, History], uses: QuerySet[HintUse]) -> None:
    for question, pk, part, taken_at in uses.order_by("id").values_list("question_id", "id", "part", "taken_at"):
        if history := histories.get(question):
            history.hints.append(Hint(pk, part, taken_at))


def add_changes(histories: Mapping[int, History], corrections: QuerySet[Correction]) -> None:
    weights: dict[int, Weights] = {}
    for row in corrections.order_by("id").values(
        *("id", "question_id", "regrade_id", "created_at", "attempts_back", "hints_back", "undoes_id"),
        *("regrade__version__parts", "regrade__voided", "regrade__no_score_falls"),
    ):
        if row["regrade_id"] not in weights:
            weights[row["regrade_id"]] = version_weights(row["regrade__version__parts"], row["regrade__voided"])
        if history := histories.get(row["question_id"]):
            history.changes.append(
                Change(
                    id=row["id"],
                    at=row["created_at"],
                    weights=weights[row["regrade_id"]],
                    no_score_falls=row["regrade__no_score_falls"],
                    attempts_back=row["attempts_back"],
                    hints_back=row["hints_back"],
                    undoes=row["undoes_id"],
                )
            )
