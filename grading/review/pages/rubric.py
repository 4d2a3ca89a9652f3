"""One part's rubric: its lines, how many marks use each, and who changed what."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods

from courses import frame
from grading import permissions
from grading.models import RubricLine
from grading.review import rubrics
from grading.review.amounts import class_scale, share_of
from grading.review.pages.decision import follow
from grading.review.pages.queue import number_in
from grading.scoring.score import ALL
from grading.templatetags.marks import points
from ui.errors import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def rubric_page(request: HttpRequest, item_id: int, part: str) -> HttpResponse:
    item, viewer = permissions.staff_part(request.user, item_id, part)
    out_of, post, refusal = class_scale(item, part), request.POST, None
    own = RubricLine.objects.filter(assignment_item=item, part=part)
    line_id = number_in(post, "line")
    if request.method == "POST":
        text, amount = post.get("text", ""), post.get("points", "").strip() or "0"
        try:
            if line_id is None:
                rubrics.add_line(viewer.user, item, part, text, share_of(amount, out_of, [ALL, -ALL]))
                return redirect(request.path)
            line = get_object_or_404(own, pk=line_id)
            started = rubrics.edit_line(
                viewer,
                line,
                text=text,
                credit=share_of(amount, out_of, [line.credit, ALL, -ALL]),
                reason=post.get("reason", ""),
                retired=post.get("do") == "retire",
                seen_edition=number_in(post, "edition"),
            )
            done = f"Saved. The line was in {started.answers} mark{pluralize(started.answers)}."
            return follow(request, started, done, request.path)
        except Refusal as refused:
            refusal = refused
    lines = rubrics.lines_of(item, part)
    uses = rubrics.count_uses(viewer, lines)
    forms = [
        {"line": line, "uses": uses.get(line.pk, 0)}
        | {"typed": post if line.pk == line_id else {"text": line.text, "points": points(line.credit * out_of)}}
        for line in lines
    ]
    context = {
        "item": item,
        "part": part,
        "out_of": out_of,
        "forms": forms,
        "new": post if line_id is None else {},
        "refusal": refusal,
        "edits": rubrics.latest_edits(item, part),
    }
    context |= frame.context(viewer, "review")
    return render(request, "grading/review/rubric.html", context, status=refusal.status if refusal else 200)
