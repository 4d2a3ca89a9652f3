"""What the question page shows: the regions that change as marks come in, and the rest of the page around them."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from courses import frame
from courses.permissions import member
from grading import exams
from grading.data_links import snippets_for
from grading.drafts import Typed, code_language, typed_so_far
from grading.models import Answer, Question
from grading.notices import read_notices
from grading.parts import report_parts, solution_of
from grading.polling import pause_after, pause_for_mark
from grading.reports import progress_of
from grading.runs import latest_runs
from grading.visibility import require_sight
from grading.work import Work
from question_bank.display.fields import Posted
from question_bank.display.question import present


def waiting_state(work: Work) -> dict[str, Any]:
    """`state` changes when something that the page waits for is done. `pause_ms` is None when nothing is awaited."""
    aside = set(work.question.submissions.filter(ticket__set_aside_at__isnull=False).values_list("pk", flat=True))
    queued = [
        (work.sent[attempt.id].submission_id, attempt.arrived_at)
        for attempt, mark in work.history.standing()
        if (mark is None or mark.outcome == "error") and work.sent[attempt.id].submission_id not in aside
    ]
    running = list(work.question.runs.filter(finished_at=None).values_list("created_at", flat=True))
    pauses = [pause_after(since) for since in running] + ([pause_for_mark(*min(queued))] if queued else [])
    return {
        "question_id": work.question.pk,
        "state": f"{len(queued)}.{len(running)}",
        "pause_ms": round(min(pauses) * 1000) if pauses else None,
    }


def regions(work: Work, problems: Mapping[str, str], typed: Mapping[str, Typed]) -> dict[str, Any]:
    """`problems` holds refusals by part, and under "" one that is about the whole form."""
    sight = require_sight(work)
    solution = solution_of(work, sight)
    # The state is read first: a run that ends in between is then shown, and merely asked after once more.
    waiting = waiting_state(work)
    parts = report_parts(work, sight, solution)
    runs = latest_runs(work.question) if any(part.runs_code for part in parts) else {}
    sent = Answer.objects.filter(pk__in=[answer.answer_id for part in parts for answer in part.answers])
    texts = dict(sent.values_list("id", "text"))
    cards = [
        {
            "part": part,
            "problem": problems.get(part.id),
            "run": runs.get(part.id),
            "is_edited": part.id in typed and not typed[part.id].is_submitted and bool(typed[part.id].text.strip()),
            "answers": [{"answer": answer, "text": texts[answer.answer_id]} for answer in part.answers],
        }
        for part in parts
    ]
    return waiting | {
        "work": work,
        "course": work.question.assignment.course,
        "sight": sight,
        "solution": solution,
        "progress": progress_of(work, sight),
        "cards": cards,
        "problem": problems.get(""),
        "penalty": work.window.penalty(work.now) if work.window else 0,
    }


def whole_page(
    request: HttpRequest, work: Work, problems: Mapping[str, str], posted: Posted | None = None
) -> dict[str, Any]:
    """`posted` is what a refused request held, which the boxes keep."""
    question, typed = work.question, typed_so_far(work.question)
    context = regions(work, problems, typed)
    shown = present(
        work.loaded,
        answers={part: box.text for part, box in typed.items()} | (posted.answers if posted else {}),
        language=posted.language if posted else code_language(work, typed),
        data_url=reverse("grading:data", args=[question.pk]),
        reading_url=reverse("grading:reading", args=[question.pk]),
        readonly=not work.is_open,
    )
    for card, box in zip(context["cards"], shown.parts, strict=True):
        card["box"], card["typed_at"] = box, typed[box.id].at.timestamp() if box.id in typed else 0
    enrolment = question.enrolment
    membership = member(request.user, enrolment.course_id) if enrolment.is_preview else enrolment
    enrolment.course = question.assignment.course
    return {
        **context,
        **frame.context(membership, "practice" if question.is_extra_practice else "assignments"),
        **_neighbours(question),
        "question": shown,
        "assignment": question.assignment,
        "window": work.window,
        "notices": read_notices(question, context["sight"]),
        "snippets": snippets_for(work, request),
        "seconds_left": exams.seconds_left(work.window, work.now),
    }


def _neighbours(question: Question) -> dict[str, Any]:
    if question.is_extra_practice:
        return {}
    beside = question.enrolment.questions.filter(assignment=question.assignment_id).exclude(allocation=None)
    ids = list(beside.order_by("assignment_item__position", "id").values_list("id", flat=True))
    place = ids.index(question.pk)
    return {"siblings": ids, "number": place + 1, "next_id": next(iter(ids[place + 1 :]), None)}
