"""Assignments: the caller's list, their settings, publishing and releasing."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from courses import assignments, permissions, publishing
from courses.api.fields import CourseTime, TimedSerializer, although_released
from courses.deadlines import Phase, Window, windows_for
from courses.models import Assignment, Enrolment
from courses.preview import discard_previews
from courses.release import class_release, note_exam_ends, released_to
from ui.api import JobSerializer, View, gone, started, validated


class ReleasedSerializer(serializers.Serializer[Any]):
    marks = serializers.BooleanField()
    feedback = serializers.BooleanField()
    solutions = serializers.BooleanField()


class OwnWindowSerializer(serializers.Serializer[Window]):
    """A student's own times, with their extensions, extra time and exam clock applied."""

    phase = serializers.SerializerMethodField()
    opens_at = CourseTime(allow_null=True)
    due_at = CourseTime(allow_null=True)
    closes_at = CourseTime(allow_null=True)
    started_at = CourseTime(allow_null=True)
    time_limit_minutes = serializers.SerializerMethodField()
    extra_attempts = serializers.IntegerField()
    excused = serializers.BooleanField()
    released = serializers.SerializerMethodField()

    def get_phase(self, window: Window) -> Phase:
        return window.phase(self.context["now"])

    def get_time_limit_minutes(self, window: Window) -> float | None:
        return window.time_limit.total_seconds() / 60 if window.time_limit else None

    @extend_schema_field(ReleasedSerializer)
    def get_released(self, window: Window) -> dict[str, bool]:
        released = released_to(window.assignment, window, self.context["now"])
        return {name: getattr(released, name) for name in assignments.RESULTS}


class AssignmentSerializer(TimedSerializer):
    mine = OwnWindowSerializer(read_only=True, allow_null=True, help_text="Null for staff.")
    although_released = although_released()

    class Meta:
        model = Assignment
        fields = ["id", "course", "state", "total_points", *assignments.SETTINGS, "mine", "although_released"]
        read_only_fields = ["course", "state", "total_points"]


class NewAssignmentSerializer(TimedSerializer):
    bank = serializers.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    ready_made = serializers.CharField(required=False, help_text="Start from this ready-made assignment of `bank`.")

    class Meta:
        model = Assignment
        fields = [*assignments.SETTINGS, "bank", "ready_made"]
        extra_kwargs = {"title": {"required": False}}


class AssignmentsQuery(serializers.Serializer[None]):
    course = serializers.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


def _as_seen_by(memberships: Sequence[Enrolment], shown: Sequence[Assignment]) -> Any:
    now = timezone.now()
    own = {membership.course_id: membership for membership in memberships if not membership.is_staff}
    windows = windows_for(shown, own.values()) if own else {}
    note_exam_ends(one for one in shown if one.course_id in own)
    for assignment in shown:
        window = windows[assignment.pk, own[assignment.course_id].pk] if assignment.course_id in own else None
        vars(assignment)["mine"] = window
        if window and window.phase(now) == Phase.NOT_OPEN:
            assignment.instructions = ""
    return AssignmentSerializer(shown, many=True, context={"now": now}).data


def _reply(assignment: Assignment, membership: Enrolment, status: int = 200) -> Response:
    return Response(_as_seen_by([membership], [assignment])[0], status=status)


class Assignments(View):
    serializer_class = AssignmentSerializer

    @extend_schema(
        operation_id="assignments_list", parameters=[AssignmentsQuery], responses=AssignmentSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """The caller's assignments in all their courses, oldest first. Staff see drafts too."""
        visible = permissions.visible_assignments(request.user).filter(
            **validated(AssignmentsQuery, request.query_params)
        )
        page = self.paginate_queryset(visible.order_by("pk")) or []
        return self.get_paginated_response(_as_seen_by(list(permissions.memberships(request.user)), page))


class NewAssignment(View):
    @extend_schema(request=NewAssignmentSerializer, responses={201: AssignmentSerializer})
    def post(self, request: Request, course_id: int) -> Response:
        """Make a draft. Settings that are left out take the usual values for its kind."""
        membership = permissions.instructor(request.user, course_id)
        settings = self.read(NewAssignmentSerializer, course=membership.course)
        bank, name = settings.pop("bank", 0), settings.pop("ready_made", "")
        if bank or name:
            ready_made = permissions.usable_ready_made(membership.user, bank, name)
            return _reply(
                assignments.create_from_ready_made(membership.course, ready_made, **settings), membership, 201
            )
        return _reply(assignments.create_assignment(membership.course, **settings), membership, 201)


class OneAssignment(View):
    serializer_class = AssignmentSerializer

    def get(self, request: Request, assignment_id: int) -> Response:
        return _reply(*permissions.member_assignment(request.user, assignment_id))

    def patch(self, request: Request, assignment_id: int) -> Response:
        assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
        return _reply(assignments.change_assignment(assignment, **self.read(course=assignment.course)), membership)

    def delete(self, request: Request, assignment_id: int) -> Response:
        """Delete a draft."""
        assignments.delete_assignment(permissions.instructor_assignment(request.user, assignment_id)[0])
        return gone()


class Duplicate(View):
    @extend_schema(request=None, responses={201: AssignmentSerializer})
    def post(self, request: Request, assignment_id: int) -> Response:
        """Make a draft with the same items and settings."""
        assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
        return _reply(assignments.duplicate_assignment(assignment), membership, 201)


class Publication(View):
    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, assignment_id: int) -> Response:
        """Certify each student's variants. The assignment is published when the job is done."""
        assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
        return started(publishing.publish(assignment, membership.user))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, assignment_id: int) -> Response:
        """Make it a draft again, unless a student has begun it."""
        publishing.unpublish(permissions.instructor_assignment(request.user, assignment_id)[0])
        return gone()


class ReleaseByHandSerializer(serializers.Serializer[None]):
    result = serializers.ChoiceField(assignments.RESULTS)
    released = serializers.BooleanField(default=True, help_text="False takes back a release that was made by hand.")


class ReleaseByHand(View):
    serializer_class = ReleasedSerializer

    def get(self, request: Request, assignment_id: int) -> Response:
        """What a student with no extension is shown now."""
        return self.one(class_release(permissions.staff_assignment(request.user, assignment_id)[0], timezone.now()))

    @extend_schema(request=ReleaseByHandSerializer)
    def post(self, request: Request, assignment_id: int) -> Response:
        """Release marks, feedback or solutions now."""
        assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
        assignments.release_by_hand(assignment, **self.read(ReleaseByHandSerializer))
        return self.one(class_release(assignment, timezone.now()))


class Preview(View):
    @extend_schema(request=None, responses={202: JobSerializer, 204: None})
    def post(self, request: Request, assignment_id: int) -> Response:
        """Have workers prepare the caller's preview. Staff then make a student's calls; that work never counts."""
        job = publishing.prepare_preview(*permissions.staff_assignment(request.user, assignment_id))
        return started(job) if job else gone()

    @extend_schema(responses={204: None})
    def delete(self, request: Request, assignment_id: int) -> Response:
        """Forget the attempts and the exam clock of the caller's preview."""
        discard_previews(*permissions.staff_assignment(request.user, assignment_id))
        return gone()
