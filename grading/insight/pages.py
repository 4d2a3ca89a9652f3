"""Class insight, for staff."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from courses import frame
from courses.permissions import staff, staff_assignment
from grading.insight.mistakes import parts_of, tally
from grading.insight.reports import Insight, insight_for
from grading.insight.students import who_gave, who_made
from ui.paging import page_of

MISTAKES_PLOTTED = 12
TRENDS_PLOTTED = 6

# A POST to any of these pages asks for newer figures.
readable_or_refreshed = require_http_methods(["GET", "HEAD", "POST"])


def _page(request: HttpRequest, template: str, insight: Insight, **context: Any) -> HttpResponse:
    if request.method == "POST":
        return redirect(request.get_full_path())
    context |= {"insight": insight} | frame.context(insight.audience.viewer, "insight")
    return render(request, f"grading/insight/{template}.html", context)


def _of_course(request: HttpRequest, course_id: int) -> tuple[Insight, dict[str, Any]]:
    viewer = staff(request.user, course_id)
    chosen = None
    if asked := request.GET.get("assignment"):
        chosen = next((one for one in viewer.course.assignments.all() if str(one.pk) == asked), None)
        if chosen is None:
            raise Http404
    insight = insight_for(viewer, chosen, refresh=request.method == "POST")
    return insight, {"chosen": chosen, "skill": request.GET.get("skill", "")}


def _of_assignment(request: HttpRequest, assignment_id: int) -> tuple[Insight, dict[str, Any]]:
    assignment, viewer = staff_assignment(request.user, assignment_id)
    insight = insight_for(viewer, assignment, refresh=request.method == "POST")
    return insight, {"assignment": assignment, "found": insight.findings.get(assignment)}


@readable_or_refreshed
def course_page(request: HttpRequest, course_id: int) -> HttpResponse:
    insight, context = _of_course(request, course_id)
    found = tally(parts_of(insight.findings.values(), context["skill"]))
    by_name = {mistake.name: mistake for mistake in found.mistakes}
    skills = [skill for skill in found.skills if context["skill"] in ("", skill.skill)]
    return _page(
        request,
        "course",
        insight,
        found=found,
        plotted=found.mistakes[:MISTAKES_PLOTTED],
        trends=found.mistakes[:TRENDS_PLOTTED],
        skills=[(skill, by_name[skill.mistakes[0]] if skill.mistakes else None) for skill in skills],
        all_skills=sorted({skill for part in parts_of(insight.findings.values()) for skill in part.skills}),
        **context,
    )


@readable_or_refreshed
def mistake_page(request: HttpRequest, course_id: int, name: str) -> HttpResponse:
    insight, context = _of_course(request, course_id)
    found = tally([part for part in parts_of(insight.findings.values(), context["skill"]) if name in part.mistakes])
    mistake = next((mistake for mistake in found.mistakes if mistake.name == name), None)
    students = page_of(request, who_made(insight, name, context["skill"]))
    return _page(request, "mistake", insight, name=name, found=found, mistake=mistake, page=students, **context)


@readable_or_refreshed
def parts_page(request: HttpRequest, assignment_id: int) -> HttpResponse:
    insight, context = _of_assignment(request, assignment_id)
    return _page(request, "parts", insight, view="parts", **context)


@readable_or_refreshed
def fairness_page(request: HttpRequest, assignment_id: int) -> HttpResponse:
    insight, context = _of_assignment(request, assignment_id)
    return _page(request, "fairness", insight, view="fairness", **context)


@readable_or_refreshed
def wrong_answers_page(request: HttpRequest, assignment_id: int) -> HttpResponse:
    insight, context = _of_assignment(request, assignment_id)
    page = page_of(request, context["found"].patterns if context["found"] else [], size=20)
    return _page(request, "wrong_answers", insight, view="wrong_answers", page=page, **context)


@readable_or_refreshed
def pattern_page(request: HttpRequest, assignment_id: int, pattern_id: str) -> HttpResponse:
    insight, context = _of_assignment(request, assignment_id)
    pattern, students = who_gave(insight, pattern_id)
    page = page_of(request, students)
    return _page(request, "pattern", insight, view="wrong_answers", pattern=pattern, page=page, **context)
