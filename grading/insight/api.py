"""Class insight in the API. Each reply has what is stored; a `job` in it is working out newer figures."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from courses.permissions import staff, staff_assignment
from grading.insight.findings import FairnessFinding, PartFinding, WrongAnswerPattern
from grading.insight.mistakes import ClassMistakes, parts_of, tally
from grading.insight.reports import Insight, insight_for
from grading.insight.students import ConcernedStudent, who_gave, who_made
from grading.insight.values import Value
from ui.api import validated
from ui.paging import ApiPagination, PageQuery


class InsightQuery(serializers.Serializer[None]):
    assignment = serializers.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    skill = serializers.CharField(default="", allow_blank=True, max_length=100)


class InsightState(Value):
    """Unless `is_current`, work has come in since `made_at`, or some has not been read yet. See jobs/{job}/."""

    is_current: bool
    made_at: datetime | None
    job: UUID | None


class CourseInsight(Value):
    state: InsightState
    found: ClassMistakes


class AssignmentInsight(Value):
    state: InsightState
    students: int = 0
    parts: list[PartFinding] = []
    wrong_answers: list[WrongAnswerPattern] = []
    fairness: FairnessFinding | None = None


class ConcernedStudents(Value):
    state: InsightState
    results: list[ConcernedStudent]
    next: str | None


def _state(insight: Insight) -> InsightState:
    return InsightState(is_current=insight.is_current, made_at=insight.made_at, job=insight.job and insight.job.pk)


def _reply(body: Value, status: int = 200) -> Response:
    return Response(body.model_dump(mode="json"), status=status)


def _asked_for(request: Request, course_id: int) -> tuple[Insight, str]:
    viewer = staff(request.user, course_id)
    query: dict[str, Any] = validated(InsightQuery, request.query_params)
    chosen = get_object_or_404(viewer.course.assignments, pk=query["assignment"]) if "assignment" in query else None
    return insight_for(viewer, chosen), query["skill"]


def _paged(request: Request, insight: Insight, students: list[ConcernedStudent]) -> Response:
    pages = ApiPagination()
    results = pages.paginate_queryset(students, request)
    return _reply(ConcernedStudents(state=_state(insight), results=results, next=pages.next))


class CourseView(APIView):
    @extend_schema(operation_id="insight_of_course", parameters=[InsightQuery], responses=CourseInsight)
    def get(self, request: Request, course_id: int) -> Response:
        """For staff: the mistakes that their students make, by skill and over time."""
        insight, skill = _asked_for(request, course_id)
        return _reply(CourseInsight(state=_state(insight), found=tally(parts_of(insight.findings.values(), skill))))

    @extend_schema(operation_id="insight_refresh", request=None, responses={202: InsightState})
    def post(self, request: Request, course_id: int) -> Response:
        """Have workers bring the course's insight up to date now."""
        return _reply(_state(insight_for(staff(request.user, course_id), refresh=True)), 202)


class MistakeView(APIView):
    @extend_schema(operation_id="insight_mistake", parameters=[InsightQuery, PageQuery], responses=ConcernedStudents)
    def get(self, request: Request, course_id: int, name: str) -> Response:
        """For staff: the students who made a mistake, and where."""
        insight, skill = _asked_for(request, course_id)
        return _paged(request, insight, who_made(insight, name, skill))


class AssignmentView(APIView):
    @extend_schema(operation_id="insight_of_assignment", responses=AssignmentInsight)
    def get(self, request: Request, assignment_id: int) -> Response:
        """For staff: each part's difficulty and discrimination, the unexplained wrong answers, and fairness."""
        assignment, viewer = staff_assignment(request.user, assignment_id)
        insight = insight_for(viewer, assignment)
        if (found := insight.findings.get(assignment)) is None:
            return _reply(AssignmentInsight(state=_state(insight)))
        return _reply(
            AssignmentInsight(
                state=_state(insight),
                students=found.students,
                parts=found.parts,
                wrong_answers=found.patterns,
                fairness=found.fairness,
            )
        )


class PatternView(APIView):
    @extend_schema(operation_id="insight_wrong_answer", parameters=[PageQuery], responses=ConcernedStudents)
    def get(self, request: Request, assignment_id: int, pattern_id: str) -> Response:
        """For staff: the students who gave one of the commonest unexplained wrong answers."""
        assignment, viewer = staff_assignment(request.user, assignment_id)
        insight = insight_for(viewer, assignment)
        return _paged(request, insight, who_gave(insight, pattern_id)[1])
