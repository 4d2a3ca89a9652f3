"""The practice page: the review queue, and fresh variants."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from courses import frame
from grading import permissions
from grading.practice import practice_for, practise
from grading.reports import progress_of
from grading.visibility import sight_of
from question_bank.store.loading import load_item
from ui.errors import flashed
from ui.paging import page_of


@require_http_methods(["GET", "HEAD", "POST"])
def practice_page(request: HttpRequest, course_id: int) -> HttpResponse:
    enrolment, membership = permissions.learner(request.user, course_id)
    if request.method == "POST":
        item = request.POST.get("item", "")[:9]
        with flashed(request):
            item_id = int(item) if item.isdecimal() else None
            return redirect(practise(enrolment, item_id=item_id, skill=request.POST.get("skill", "")))
        return redirect("grading:practice", course_id)
    practice = practice_for(enrolment)
    page = page_of(request, practice.works, size=10)
    recent = [(w.question, load_item(w.question.version_id).title, progress_of(w, sight_of(w))) for w in page]
    context = {"practice": practice, "page": page, "recent": recent}
    return render(request, "grading/practice.html", context | frame.context(membership, "practice"))
