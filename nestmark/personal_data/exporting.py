"""All that the site holds about one person, as JSON. It has their marks, released or not, and no key or credential."""

import json
from typing import Any

from django.apps import apps
from django.utils import timezone

from accounts.models import User
from courses.models import Assignment, Enrolment
from grading.models import Question
from grading.scoring.totals import assignment_scores
from nestmark.personal_data.coverage import THEIRS, rows_of
from question_bank.display.question import view_of
from question_bank.store.loading import load_question
from ui.plain_text import with_controls_spelt_out

CREDENTIALS = {"password", "digest"}


def export_person(user: User) -> str:
    enrolments = Enrolment.objects.filter(user=user).select_related("course").order_by("pk")
    document = {
        "exported_at": timezone.now(),
        "person": {"name": user.name, "username": user.username, "email": user.email},
        "courses": [_course(enrolment) for enrolment in enrolments],
        "records": {label: rows for label in THEIRS if (rows := _records(user, label))},
    }
    return with_controls_spelt_out(json.dumps(document, indent=1, default=str, ensure_ascii=False))


def _records(user: User, label: str) -> list[dict[str, Any]]:
    model = apps.get_model(label)
    names = [field.attname for field in model._meta.concrete_fields if field.name not in CREDENTIALS]
    return list(rows_of(user, model).values(*names))


def _course(enrolment: Enrolment) -> dict[str, Any]:
    """What gives the records' ids their meaning: the course, its assignments, and each question as it was put."""
    course = enrolment.course
    questions: dict[int, list[dict[str, Any]]] = {}
    for question in Question.objects.filter(enrolment=enrolment).order_by("pk"):
        questions.setdefault(question.assignment_id, []).append(_question(question))
    assignments = list(Assignment.objects.filter(pk__in=questions).select_related("course").order_by("pk"))
    scores = assignment_scores(assignments, [enrolment])
    return {
        "enrolment_id": enrolment.pk,
        "code": course.code,
        "title": course.title,
        "term": course.term,
        "sections": {section.pk: section.name for section in enrolment.sections.all()},
        "assignments": [
            {
                "id": assignment.pk,
                "title": assignment.title,
                "status": (score := scores[assignment.pk, enrolment.pk]).status,
                "points": score.points,
                "out_of": score.out_of,
                "questions": questions[assignment.pk],
            }
            for assignment in assignments
        ],
    }


def _question(question: Question) -> dict[str, Any]:
    view = view_of(load_question(question.revision_id))
    return {"id": question.pk, "title": view.title, "text": view.text, "parts": {p.id: p.text for p in view.parts}}
