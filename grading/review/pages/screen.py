"""The marking screen: one answer, all that bears on it, and one form."""

from dataclasses import replace

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.permissions import signed_in
from courses import frame
from courses.models import Enrolment
from grading import permissions
from grading.models import Action, Answer, SecondLook
from grading.review import claims, marking, names, queue, rubrics, second_looks
from grading.review.amounts import scale_of, share_of
from grading.review.filtering import read_filters
from grading.review.pages.decision import Typed
from grading.review.pages.queue import answer_url, number_in, queue_url
from grading.review.queue import Filters
from grading.review.sheet import Sheet, sheet_for
from grading.scoring.score import ALL
from grading.templatetags.marks import points
from grading.work import work_on
from question_bank.display.downloads import data_response
from question_bank.display.question import present
from question_bank.store.loading import load_question
from ui.errors import Conflict, Refusal

ATTEMPTS_LISTED = 20
SHOWN_AS_TEXT = ("number", "formula", "model", "matrix")


@require_http_methods(["GET", "HEAD", "POST"])
def answer_page(request: HttpRequest, answer_id: int) -> HttpResponse:
    answer, viewer = permissions.staff_answer(request.user, answer_id)
    filters = (
        read_filters(request.GET) if request.GET else Filters(item=answer.question.assignment_item_id, part=answer.part)
    )
    if request.method != "POST":
        return _screen(request, viewer, answer, filters)
    typed = Typed.posted(request.POST)
    try:
        if leaving := _act(request, viewer, answer, filters, typed):
            return leaving
    except Refusal as refusal:
        return _screen(request, viewer, answer, filters, typed, refusal)
    return _screen(request, viewer, answer, filters, typed)


def _act(
    request: HttpRequest, viewer: Enrolment, answer: Answer, filters: Filters, typed: Typed
) -> HttpResponse | None:
    """Do what the button asks. None means that the screen is shown again as it was typed."""
    user, post, item = signed_in(request), request.POST, answer.question.assignment_item
    do, seen = post.get("do", "save"), number_in(post, "seen_mark") or 0
    out_of = scale_of(item, work_on(answer.question).history.weights, answer.part)
    if do == "names":
        names.hide_names(viewer, post.get("hidden") == "yes")
        return None
    if do == "take":
        claims.claim(user, answer, take_over=True)
        return None
    if do == "withdraw":
        marking.hand_back(user, answer, typed.reason, seen_mark=seen)
        messages.success(request, "The mark has been withdrawn.")
        return redirect(answer_url(answer.pk, filters))
    if do == "add_line" or typed.new_text.strip():
        credit = share_of(typed.new_points.strip() or "0", out_of, [ALL, -ALL])
        typed.lines.append(rubrics.add_line(user, item, answer.part, typed.new_text, credit).pk)
        typed.new_text = typed.new_points = ""
        if do == "add_line":
            return None

    before = marking.decision_behind(answer.marks.filter(pk=seen).first())
    decision = typed.decision(out_of, before.start)
    look = SecondLook.objects.filter(question=answer.question_id, part=answer.part).first()
    action = do if do in (Action.RESOLVE, Action.PASS) else Action.REPLY.value if typed.reply.strip() else ""
    with transaction.atomic():
        if look and action and not decision.reason.strip():
            decision = replace(decision, reason=f"In a second look: {typed.reply.strip()}")
        if not (look and action) or decision.substance != before.substance:
            mark = marking.mark_answer(user, answer, decision, seen_mark=seen)
            done = f"Saved a mark of {points(mark.credit * out_of)} out of {points(out_of)}"
        else:
            marking.take_in_hand(user, answer, seen)
            done = "Saved your message"
        if look and action:
            second_looks.respond(viewer, look, typed.reply, action, seen_remark=number_in(post, "seen_remark") or 0)
        claims.release(user, answer)
    if following := queue.claim_next(viewer, filters, answer):
        messages.success(request, f"{done} for the answer before.")
        return redirect(f"{answer_url(following, filters)}&back={answer.pk}")
    messages.success(request, f"{done}. That was the last one here for you.")
    return redirect(queue_url(viewer.course_id, filters))


def _screen(
    request: HttpRequest,
    viewer: Enrolment,
    answer: Answer,
    filters: Filters,
    typed: Typed | None = None,
    refusal: Refusal | None = None,
) -> HttpResponse:
    rival = claims.claim(signed_in(request), answer)
    sheet = sheet_for(viewer, answer)
    question = present(
        sheet.work.loaded,
        answers={answer.part: answer.text},
        language=answer.submission.language,
        data_url=reverse("grading:review_data", args=[answer.pk]),
        readonly=True,
    )
    box = next(part for part in question.parts if part.id == answer.part)
    seen = {"seen_mark": sheet.mark.pk if sheet.mark else 0, "seen_remark": sheet.thread and sheet.thread.last_remark}
    if typed and not isinstance(refusal, Conflict):
        # Only a conflict tells the marker of what changed meanwhile, so only that counts as having seen it.
        seen = {name: number_in(request.POST, name) or 0 for name in seen}
    latest = {each.part: each for each in reversed(sheet.attempts) if each.arrived_at <= answer.arrived_at}
    back = number_in(request.GET, "back")
    context = {
        "sheet": sheet,
        "answer": answer,
        "question": replace(question, parts=[box]),
        "part": box,
        "as_text": box.kind in SHOWN_AS_TEXT,
        "other_parts": [(part, latest.get(part.id)) for part in question.parts if part is not box],
        "attempts": [each for each in sheet.attempts if each.part == answer.part][:ATTEMPTS_LISTED],
        "filters": filters,
        "back_url": back and answer_url(back, filters),
        "left": queue.answers_for(viewer, filters).count() if filters.is_to_do else None,
        "typed": typed or Typed.showing(sheet.decision, sheet.out_of),
        "is_kept": typed is not None and replace(typed, lines=sorted(typed.lines)) != _as_saved(sheet),
        "lines": sheet.lines,
        "out_of": sheet.out_of,
        "refusal": refusal,
        "rival": rival,
    }
    context |= seen | frame.context(viewer, "review")
    return render(request, "grading/review/screen.html", context, status=refusal.status if refusal else 200)


def _as_saved(sheet: Sheet) -> Typed:
    return Typed.showing(replace(sheet.decision, lines=sorted(sheet.decision.lines)), sheet.out_of)


@require_POST
def renew(request: HttpRequest, answer_id: int) -> HttpResponse:
    """Keep the claim while the marker is at work, and tell them if it is another's."""
    answer, _ = permissions.staff_answer(request.user, answer_id)
    return render(request, "grading/review/rival.html", {"rival": claims.claim(signed_in(request), answer)})


@require_safe
def data(request: HttpRequest, answer_id: int) -> HttpResponse:
    answer, _ = permissions.staff_answer(request.user, answer_id)
    return data_response(load_question(answer.question.revision_id), request.GET.get("name"))
