"""The preview beside an item: step through variants, answer as a student, see the keys, ask for certification."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.permissions import signed_in
from question_bank.authoring.preview import Draft, Tried, Try
from question_bank.display.downloads import CSV, filename_of
from question_bank.display.fields import read_form
from question_bank.display.question import lay_out
from question_bank.display.reading import respond_with
from question_bank.display.spread import histograms_of
from question_bank.lookup import find_trial
from question_bank.parts.verdict import Preview
from question_bank.store import trials
from ui.downloads import download
from ui.errors import Refusal

STEPS = {"next": 1, "previous": -1}
SURVEY_SIZES = {"survey-50": 50, "survey-200": 200}


def side_request(request: HttpRequest, draft: Draft, position: int) -> HttpResponse | None:
    """The reply to a preview's live reading or to its download of data, if the request is one of those."""
    asked = Try(draft=draft, position=position)
    if "part" in request.POST:
        staff = trials.show_variant(asked).staff
        if staff is None:
            return HttpResponse()

        def read(part: str, text: str) -> Preview:
            return trials.show_variant(asked.model_copy(update={"answers": {part: text}})).readings[part]

        return respond_with(request, staff.student, read)
    if name := request.POST.get("data"):
        data = trials.show_variant(asked.model_copy(update={"with_data": True})).data
        if name not in data:
            raise Http404("This variant has no such data.")
        return download(data[name], filename_of(name), CSV)
    return None


def preview_context(request: HttpRequest, draft: Draft, fields: dict[str, Any]) -> dict[str, Any]:
    """What question_bank/bench/preview.html shows once the action in these fields of a BenchForm is done."""
    position, action, turn = fields["position"], fields["action"], fields["turn"] or 1
    try:
        return _preview(request, draft, position, action) | {"turn": max(1, turn + STEPS.get(action, 0))}
    except Refusal as refusal:
        return {"refusal": str(refusal), "position": position, "turn": turn}


def _preview(request: HttpRequest, draft: Draft, position: int, action: str) -> dict[str, Any]:
    tried = trials.show_variant(
        Try(draft=draft, position=position + (action == "next"), step_back=action == "previous")
    )
    context: dict[str, Any] = _outcome(tried) | {"position": position if tried.problems else tried.position}
    if tried.staff is None:
        return context
    view = tried.staff.student
    posted = read_form(view, request.POST, request.FILES)
    answers = {} if action in STEPS else posted.answers
    if action == "fill":
        answers = {key.id: key.answer for key in tried.staff.parts}
        posted.language = "python"
    asked = Try(draft=draft, position=tried.position, answers=answers, language=posted.language)
    if action == "check":
        tried, context["code_job"] = trials.try_answers(signed_in(request), asked)
    elif answers:
        tried = trials.show_variant(asked)
    if action in SURVEY_SIZES:
        context["survey_job"] = trials.start_survey(signed_in(request), draft, SURVEY_SIZES[action])
    assert tried.staff is not None
    question = lay_out(
        view,
        tried.passages,
        answers=answers,
        readings=tried.readings,
        language=posted.language,
        reading_url=request.path,
    )
    rows = [
        {"part": part, "key": key, "verdict": tried.verdicts.get(part.id), "problem": posted.problems.get(part.id)}
        for part, key in zip(question.parts, tried.staff.parts, strict=True)
    ]
    return context | {"question": question, "rows": rows, "staff": tried.staff}


@require_safe
def trial(request: HttpRequest, pk: UUID) -> HttpResponse:
    """A certification report, or the marks of code tried in a preview, once a worker has them."""
    job = find_trial(request, pk)
    result = trials.result_of(job)
    context = {"job": job, **(_outcome(result) if result else {})}
    return render(request, f"question_bank/bench/{'trial' if is_htmx(request) else 'trial_page'}.html", context)


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _outcome(tried: Tried) -> dict[str, Any]:
    histograms = histograms_of(tried.report) if tried.report else []
    return {"problems": tried.problems, "report": tried.report, "histograms": histograms, "verdicts": tried.verdicts}
