"""Marking together: see the answers that share a mistake, and give them all one mark."""

from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods

from courses import frame
from courses.permissions import staff
from grading import permissions
from grading.review import names, queue, rows, rubrics, together
from grading.review.amounts import class_scale
from grading.review.filtering import read_filters
from grading.review.pages.decision import Typed, follow
from grading.review.pages.queue import number_in, queue_url
from ui.errors import Refusal

SAMPLE = 20


@require_http_methods(["GET", "HEAD", "POST"])
def together_page(request: HttpRequest, course_id: int) -> HttpResponse:
    viewer, filters = staff(request.user, course_id), read_filters(request.GET)
    if not filters.mistake:
        raise Refusal("Choose a mistake in the review queue first.")
    answers = together.alike(viewer, filters)
    context = frame.context(viewer, "review") | {"filters": filters}
    if not (filters.item and filters.part):
        groups = queue.count_by_part(answers)
        context["groups"] = [each | {"query": filters.query(item=each["item"], part=each["part"])} for each in groups]
        return render(request, "grading/review/together.html", context)

    item, _ = permissions.staff_part(request.user, filters.item, filters.part, course_id)
    out_of, refusal = class_scale(item, filters.part), None
    mistake = rows.title_of(filters.mistake, rows.mistake_titles([item.version_id]))
    typed, found = Typed("", []), answers.aggregate(count=Count("id"), up_to=Max("id"))
    if request.method == "POST":
        typed = Typed.posted(request.POST)
        try:
            up_to = number_in(request.POST, "up_to")
            started = together.mark_together(viewer, filters, typed.decision(out_of), up_to=up_to)
            marked = started.answers - len(started.notes)
            return follow(
                request, started, f"Marked {marked} answer{pluralize(marked)}.", queue_url(course_id, filters)
            )
        except Refusal as refused:
            refusal = refused
    context |= found | {
        "item": item,
        "mistake": mistake,
        "rows": rows.describe(viewer, list(answers.values_list("id", flat=True)[:SAMPLE]), names.namer(viewer)),
        "lines": rubrics.lines_of(item, filters.part),
        "out_of": out_of,
        "typed": typed,
        "refusal": refusal,
    }
    return render(request, "grading/review/together.html", context, status=refusal.status if refusal else 200)
