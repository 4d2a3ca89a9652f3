"""A question as it stands at one moment: its record, its student's times, and the score that follows."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from courses.deadlines import Phase, Window, window_for
from courses.times import in_words
from grading.models import Answer, Mark, Question
from grading.models.fields import fraction_of
from grading.scoring import loading
from grading.scoring.history import Attempt, History, weights_of
from grading.scoring.score import QuestionScore, Rules, score_question
from question_bank.format.item import Item
from question_bank.judging import judge
from question_bank.parts.verdict import PartVerdict
from question_bank.store.loading import LoadedQuestion, load_item, load_question
from ui.compiled import Compiled, execute
from ui.errors import Refusal

# Longer answers are essays or code, from which no later part is worked.
LONGEST_FOLLOWED = 2000
# The rows that `loading.add_attempts` takes, then `Sent`.
ANSWERS_WITH_MARKS = """
    SELECT a.question_id, a.id, a.part, a.arrived_at, a.is_repeat,
        m.id, m.outcome, m.credit, m.by_person, m.needs_person, m.correction_id,
        a.submission_id, a.digest, SUBSTR(a.text, 1, %s)
    FROM grading_answer a LEFT JOIN grading_mark m ON m.answer_id = a.id
    WHERE a.question_id = %s ORDER BY a.id, m.id
"""
TERMS = ("enrolment", "assignment__course", "assignment_item")
_MARK = Compiled(lambda: Mark.objects.filter(pk=1))


class Sent(NamedTuple):
    submission_id: int
    digest: str
    opening: str


@dataclass
class Work:
    question: Question
    window: Window | None
    """None for extra practice, which has no times, limits or costs."""
    history: History
    now: datetime
    sent: dict[int, Sent] = field(default_factory=dict)
    """By answer id. Only `work_on` fills it."""
    marks: dict[int, Mark] = field(default_factory=dict)
    """Those read so far, by id."""

    @cached_property
    def loaded(self) -> LoadedQuestion:
        return load_question(self.question.revision_id)

    @property
    def drawn(self) -> Item:
        """The item before any regrade. It has the same parts as `loaded.item`, and needs no variant to be read."""
        return load_item(self.question.version_id)

    @cached_property
    def rules(self) -> Rules:
        return loading.rules_of(self.window) if self.window else Rules()

    @cached_property
    def score(self) -> QuestionScore:
        return score_question(self.history, self.rules)

    @property
    def is_exam(self) -> bool:
        return self.window is not None and self.window.assignment.is_exam

    @property
    def is_graded(self) -> bool:
        return self.window is not None and self.window.assignment.is_graded

    @property
    def is_open(self) -> bool:
        return self.window is None or self.window.accepts(self.now)

    @property
    def attempt_limit(self) -> int | None:
        return self.window.attempt_limit(self.question.assignment_item) if self.window else None

    def attempts_left(self, part: str) -> int | None:
        limit = self.attempt_limit
        return None if limit is None else max(0, limit - self.score.part(part).attempts_used)

    def require_open(self) -> None:
        if self.window is None or self.is_open:
            return
        if self.window.phase(self.now) == Phase.CLOSED and self.window.closes_at:
            raise Refusal(f"This closed on {in_words(self.window.closes_at, self.window.zone)}.")
        raise Refusal("This has not started yet.")

    def require_parts(self, parts: Iterable[str]) -> None:
        known = [part.id for part in self.drawn.parts]
        for part in parts:
            if part not in known:
                raise Refusal(f"This question has no part “{part[:50]}”. Its parts are {', '.join(known)}.")

    def readable_up_to(self, submission_id: int | None = None, besides: Collection[int] = ()) -> dict[str, str]:
        """The latest readable answer to each part, which later parts are followed through from."""
        return {
            attempt.part: self.sent[attempt.id].opening
            for attempt, mark in self.history.standing()
            if mark
            and mark.outcome != "invalid"
            and attempt.id not in besides
            and (submission_id is None or self.sent[attempt.id].submission_id <= submission_id)
        }

    def judge(
        self, texts: Mapping[str, str], earlier: Mapping[str, str], language: str = "python"
    ) -> dict[str, PartVerdict]:
        return judge(self.loaded.item, self.loaded.variant, self.loaded.keys, texts, earlier, language)

    def read_marks(self, ids: Iterable[int]) -> Mapping[int, Mark]:
        if missing := set(ids) - self.marks.keys():
            found = _MARK.all(*missing) if len(missing) == 1 else Mark.objects.filter(pk__in=missing)
            self.marks |= {mark.pk: mark for mark in found}
        return self.marks

    def note(self, answer: Answer, mark: Mark | None) -> None:
        """Take in an answer that has just been stored, without reading it back."""
        judgements = [loading.judgement_of(mark)] if mark else []
        self.history.attempts.append(Attempt(answer.pk, answer.part, answer.arrived_at, answer.is_repeat, judgements))
        self.sent[answer.pk] = Sent(answer.submission_id, answer.digest, answer.text[:LONGEST_FOLLOWED])
        if mark:
            self.marks[mark.pk] = mark
        self.__dict__.pop("score", None)


def with_terms(questions: QuerySet[Question]) -> QuerySet[Question]:
    """Questions with all that `work_on` reads from their student and assignment."""
    return questions.select_related(*TERMS)


QUESTION_WITH_TERMS = Compiled(lambda: with_terms(Question.objects.filter(pk=1)).order_by())


def work_on(question: Question, now: datetime | None = None) -> Work:
    item = load_item(question.version_id)
    history = History(weights_of({part.id: part.points for part in item.parts}))
    histories, sent = {question.pk: history}, {}
    if question.turn:
        rows = _answers_with_marks(question.pk)
        loading.add_attempts(histories, rows)
        sent = {row[1]: Sent(*row[-3:]) for row in rows}
    if question.has_hints:
        loading.add_hints(histories, question.hints.all())
    if question.has_corrections:
        loading.add_changes(histories, question.corrections.all())
    window = None if question.is_extra_practice else window_for(question.assignment, question.enrolment)
    return Work(question, window, history, now or timezone.now(), sent)


def _answers_with_marks(question_id: int) -> list[tuple[Any, ...]]:
    rows = execute(ANSWERS_WITH_MARKS, LONGEST_FOLLOWED, question_id)
    return [(*row[:3], row[3].replace(tzinfo=UTC), *row[4:7], row[7] and fraction_of(row[7]), *row[8:]) for row in rows]


def fresh_work(question_id: int, now: datetime | None = None) -> Work:
    question = QUESTION_WITH_TERMS.first(question_id)
    if question is None:
        raise Question.DoesNotExist
    return work_on(question, now)


def work_on_many(questions: QuerySet[Question], windows: Mapping[tuple[int, int], Window], now: datetime) -> list[Work]:
    """For lists: a fixed number of queries. `windows` holds each (assignment id, enrolment id)."""
    rows = list(questions.select_related("assignment_item").order_by("assignment_item__position", "id"))
    histories = loading.load_histories(questions)
    return [
        Work(q, None if q.is_extra_practice else windows[q.assignment_id, q.enrolment_id], histories[q.pk], now)
        for q in rows
    ]


def lock(question_id: int, **still: object) -> bool:
    """Hold the question until this transaction ends, if it is `still` as described.

    Every write to its record starts with this or `take_turn`.
    """
    return _raise_turn({"id": question_id, **still}, {})


def take_turn(question: Question, **changes: object) -> bool:
    """Lock the question, unless its record has changed since it was read.

    So answers are judged with no lock held, and yet two requests can never both spend the last attempt.
    """
    if not _raise_turn({"id": question.pk, "turn": question.turn}, changes):
        return False
    question.turn += 1
    for name, value in changes.items():
        setattr(question, name, value)
    return True


def _raise_turn(where: Mapping[str, object], changes: Mapping[str, object]) -> bool:
    """Both are by the name of a column."""
    setting, matching = "".join(f", {name} = %s" for name in changes), " AND ".join(f"{name} = %s" for name in where)
    sql = f"UPDATE grading_question SET turn = turn + 1{setting} WHERE {matching} RETURNING id"
    return bool(execute(sql, *changes.values(), *where.values()))
