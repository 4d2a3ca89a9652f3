"""The student's side of a second look."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from courses import frame
from courses.permissions import member
from grading import permissions
from grading.models import LookState
from grading.notices import mark_read
from grading.review import second_looks
from grading.review.pages.queue import number_in
from question_bank.display.question import view_of
from ui.errors import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def second_look_page(request: HttpRequest, question_id: int, part: str) -> HttpResponse:
    work, refusal = permissions.open_work(request.user, question_id), None
    thread = second_looks.own_thread(work, part)
    if request.method == "POST":
        try:
            second_looks.ask(work, part, request.POST.get("text", ""), number_in(request.POST, "answer"))
            return redirect(request.path)
        except Refusal as refused:
            refusal = refused
    mark_read(work.question.notices.filter(text__in=second_looks.TOLD.values()))
    answers = second_looks.open_to_dispute(work, part)
    if thread and thread.look.state != LookState.RESOLVED:
        answers = [each for each in answers if each.answer_id == thread.look.answer_id]
    view = view_of(work.loaded)
    context = {
        "work": work,
        "assignment": work.question.assignment,
        "title": view.title,
        "part": next(each for each in view.parts if each.id == part),
        "answers": [(each, work.sent[each.answer_id].opening) for each in answers],
        "thread": thread,
        "why_not": second_looks.why_not(work, part, thread),
        "text": request.POST.get("text", ""),
        "chosen": number_in(request.POST, "answer") or (answers and answers[0].answer_id),
        "refusal": refusal,
    }
    context |= frame.context(member(request.user, work.question.assignment.course_id), "assignments")
    return render(request, "grading/review/second_look.html", context, status=refusal.status if refusal else 200)
