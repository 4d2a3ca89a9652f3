"""Reading an assignment's record into the form that the statistics take, one item at a time."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime
from fractions import Fraction
from typing import Any, NamedTuple

from django.db.models import Case, F, QuerySet, TextField, Value, When

from courses.models import Assignment, AssignmentItem
from grading.insight.statistics.work import Attempt, PartWork, QuestionWork, WrongAnswer
from grading.insight.wrong_answers import read_wrong_answer
from grading.models import Mark, Outcome, Question, Regrade
from grading.questions import latest_regrades
from question_bank.format.item import Item
from question_bank.store.loading import load_item
from question_bank.variants.values import Keys, Variant

JUDGED = (Outcome.CORRECT, Outcome.PARTIAL, Outcome.WRONG)
QUESTIONS_IN_MEMORY = 200


class _Marked(NamedTuple):
    answer: int
    part: str
    arrived_at: datetime
    credit: Fraction
    mistakes: tuple[str, ...]
    text: str
    message: str


def load_work(assignment: Assignment, questions: QuerySet[Question], places: Mapping[int, int]) -> list[QuestionWork]:
    """`places` gives each enrolment's place in the class list."""
    items = list(assignment.items.all())
    regrades = latest_regrades(items)
    return [_work_on(item, regrades.get(item.pk), questions.filter(assignment_item=item), places) for item in items]


def _work_on(
    set_item: AssignmentItem, regrade: Regrade | None, questions: QuerySet[Question], places: Mapping[int, int]
) -> QuestionWork:
    item = load_item(regrade.version_id if regrade else set_item.version_id)
    zone = set_item.assignment.course.zone
    marked = _marked_answers(questions)
    attempts: dict[str, list[Attempt]] = defaultdict(list)
    givens: dict[int, dict[str, Any]] = {}
    rows = questions.values_list("pk", "enrolment", "revision__version", "variant__shown", "revision__keys")
    for question, enrolment, version, shown, keys in rows.iterator(QUESTIONS_IN_MEMORY):
        if question not in marked or enrolment not in places:
            continue
        student, variant = places[enrolment], Variant.model_validate_json(shown)
        givens[student] = variant.givens
        for answer, wrong in _with_readings(marked[question], load_item(version), variant, keys):
            day = answer.arrived_at.astimezone(zone).date()
            attempts[answer.part].append(Attempt(student, float(answer.credit), day, answer.mistakes, wrong))
    titles = item.resources.mistakes
    parts = [
        PartWork(
            id=part.id,
            kind=part.kind,
            attempts=attempts[part.id],
            mistakes={name: titles[name].title for name in part.mistake_names()},
            points=float(part.points),
            is_void=regrade is not None and part.id in regrade.voided,
        )
        for part in item.parts
    ]
    return QuestionWork(set_item.pk, item.title, parts, givens, tuple(item.skills), set_item.pool_id)


def _with_readings(
    answers: list[_Marked], item: Item, variant: Variant, stored_keys: str
) -> Iterator[tuple[_Marked, WrongAnswer | None]]:
    keys = None
    for answer in answers:
        if answer.credit == 1 or answer.mistakes or item.part(answer.part).marked_by_person or not answer.text:
            yield answer, None
        else:
            keys = keys or Keys.model_validate_json(stored_keys)
            yield answer, read_wrong_answer(item, variant, keys, answer.part, answer.text, answer.message)


def _marked_answers(questions: QuerySet[Question]) -> dict[int, list[_Marked]]:
    """By question, oldest first. Credit is the mark in force. Mistakes are the machine's, unless overruled."""
    marks = Mark.objects.filter(answer__question__in=questions, answer__is_repeat=False)
    by_machine = marks.not_undone().filter(by_person=False).order_by("pk")
    wrong_text = Case(When(outcome__in=JUDGED[1:], then=F("answer__text")), default=Value(""), output_field=TextField())
    diagnoses = {
        answer: (tuple(names.split()), text, message)
        for answer, names, text, message in by_machine.values_list("answer", "mistake_names", wrong_text, "message")
    }
    standing = marks.standing().filter(outcome__in=JUDGED).order_by("answer__arrived_at", "answer")
    marked = defaultdict(list)
    for question, answer, part, arrived_at, credit in standing.values_list(
        "answer__question", "answer", "answer__part", "answer__arrived_at", "credit"
    ):
        mistakes, text, message = diagnoses.get(answer, ((), "", "")) if credit < 1 else ((), "", "")
        marked[question].append(_Marked(answer, part, arrived_at, credit, mistakes, text, message))
    return marked
