"""The question page, and the small requests that it makes as the student works."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from grading import hints
from grading.data_links import linked_question
from grading.drafts import save_drafts, typed_so_far
from grading.pages.question_context import regions, waiting_state, whole_page
from grading.permissions import open_work, own_question
from grading.runs import start_run
from grading.submitting import submit
from grading.visibility import require_sight, sight_of
from grading.work import Work, fresh_work, work_on
from question_bank.display import reading
from question_bank.display.downloads import data_response
from question_bank.display.fields import Posted, read_answers
from ui.errors import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def question_page(request: HttpRequest, question_id: int) -> HttpResponse:
    work = work_on(own_question(request.user, question_id))
    is_htmx = "HX-Request" in request.headers
    if not sight_of(work).question:
        return HttpResponseClientRefresh() if is_htmx else redirect("grading:assignment", work.question.assignment_id)
    if request.method != "POST":
        return render(request, "grading/question.html", whole_page(request, work, {}))

    posted = read_answers(work.loaded, request.POST, request.FILES)
    action, _, target = request.POST.get("do", "submit").partition(":")
    part = target.partition(":")[0]
    problems = dict(posted.problems)
    try:
        if work.is_open:
            save_drafts(work, posted.answers, posted.language)
        if not problems:
            _act(work, posted, action, target)
    except Refusal as refusal:
        problems[part if part in work.history.first_weights else ""] = str(refusal)

    work = fresh_work(question_id)
    if not is_htmx and problems:
        return render(request, "grading/question.html", whole_page(request, work, problems, posted), status=400)
    if not is_htmx:
        return redirect(work.question.get_absolute_url() + (f"#part-{part}" if part else ""))
    if request.FILES and not problems:
        return HttpResponseClientRefresh()
    return render(request, "grading/updates.html", regions(work, problems, typed_so_far(work.question)))


def _act(work: Work, posted: Posted, action: str, target: str) -> None:
    if action == "hint":
        part, _, number = target.partition(":")
        hints.take_hint(work, part, int(number[:3]) if number.isdecimal() else 0)
    elif action == "run":
        start_run(work, target, posted.answers.get(target, ""), posted.language)
    elif action == "give-up":
        hints.give_up(work)
    elif action == "submit":
        submit(work.question, _to_submit(work, posted, target), work.now, language=posted.language)


def _to_submit(work: Work, posted: Posted, part: str) -> dict[str, str]:
    """One part, or all that have attempts left. Answers already in go along, as they may now follow through."""
    usable = {name: text for name, text in posted.answers.items() if work.attempts_left(name) != 0}
    if part and part not in posted.answers:
        raise Refusal("Give an answer first.")
    chosen = {part: posted.answers[part]} if part else usable or posted.answers
    sent = work.readable_up_to()
    return {
        name: text for name, text in posted.answers.items() if sent.get(name) == text and _rides(work, name)
    } | chosen


def _rides(work: Work, part: str) -> bool:
    return not work.loaded.item.part(part).runs_code and not work.score.part(part).awaiting


@require_safe
def updates(request: HttpRequest, question_id: int) -> HttpResponse:
    """Polled while a mark or a run is awaited. Until one comes, the reply is only the next pause."""
    work = work_on(own_question(request.user, question_id))
    if not sight_of(work).question:
        return HttpResponseClientRefresh()
    waiting = waiting_state(work)
    if waiting["state"] == request.GET.get("state"):
        return render(request, "grading/updates.html", waiting)
    return render(request, "grading/updates.html", regions(work, {}, typed_so_far(work.question)))


@require_POST
def draft(request: HttpRequest, question_id: int) -> HttpResponse:
    """Saves the parts named in `changed`, so that an old tab cannot overwrite what it did not touch."""
    work = open_work(request.user, question_id)
    posted = read_answers(work.loaded, request.POST, request.FILES)
    try:
        texts = {part: posted.answers.get(part, "") for part in request.POST.getlist("changed")}
        save_drafts(work, texts, posted.language)
    except Refusal as refusal:
        return HttpResponse(str(refusal), status=refusal.status, content_type="text/plain; charset=utf-8")
    return HttpResponse(status=204)


@require_POST
def how_it_is_read(request: HttpRequest, question_id: int) -> HttpResponse:
    return reading.respond(request, open_work(request.user, question_id).loaded)


@require_safe
def data(request: HttpRequest, question_id: int) -> HttpResponse:
    return data_response(open_work(request.user, question_id).loaded, request.GET.get("name"))


@login_not_required
@require_safe
def linked_data(request: HttpRequest, token: str) -> HttpResponse:
    work = work_on(linked_question(token))
    require_sight(work)
    return data_response(work.loaded, request.GET.get("name"))
