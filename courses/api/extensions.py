"""An assignment's extensions and excusals."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from courses import extensions, permissions
from courses.api.fields import IdWithin, TimedSerializer, although_released
from courses.models import Excusal, Extension
from ui.api import View, gone


class ExtensionSerializer(TimedSerializer):
    enrolment = IdWithin("course", "enrolments", required=False, allow_null=True)
    section = IdWithin("course", "sections", required=False, allow_null=True)
    although_released = although_released()

    class Meta:
        model = Extension
        fields = [
            *("id", "enrolment", "section", "opens_at", "due_at", "closes_at", "extra_minutes", "extra_attempts"),
            *("reason", "granted_at", "although_released"),
        ]


class ExcusalSerializer(TimedSerializer):
    enrolment = IdWithin("course", "enrolments")

    class Meta:
        model = Excusal
        fields = ["id", "enrolment", "reason", "granted_at"]


class Extensions(View):
    serializer_class = ExtensionSerializer

    @extend_schema(responses=ExtensionSerializer(many=True))
    def get(self, request: Request, assignment_id: int) -> Response:
        return self.many(permissions.instructor_assignment(request.user, assignment_id)[0].extensions.all())

    @extend_schema(responses={201: ExtensionSerializer})
    def post(self, request: Request, assignment_id: int) -> Response:
        """Grant an extension to a student or a section, in place of any that they had."""
        assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
        terms = self.read(course=assignment.course)
        return self.one(extensions.grant_extension(assignment, membership.user, **terms), 201)


class OneExtension(View):
    serializer_class = ExtensionSerializer

    def delete(self, request: Request, assignment_id: int, pk: int) -> Response:
        assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
        extensions.withdraw_extension(get_object_or_404(assignment.extensions, pk=pk))
        return gone()


class Excusals(View):
    serializer_class = ExcusalSerializer

    @extend_schema(responses=ExcusalSerializer(many=True))
    def get(self, request: Request, assignment_id: int) -> Response:
        return self.many(permissions.instructor_assignment(request.user, assignment_id)[0].excusals.all())

    @extend_schema(responses={201: ExcusalSerializer})
    def post(self, request: Request, assignment_id: int) -> Response:
        """Leave the assignment out of a student's total."""
        assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
        return self.one(extensions.excuse(assignment, membership.user, **self.read(course=assignment.course)), 201)


class OneExcusal(View):
    serializer_class = ExcusalSerializer

    def delete(self, request: Request, assignment_id: int, pk: int) -> Response:
        assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
        extensions.withdraw_excusal(get_object_or_404(assignment.excusals, pk=pk))
        return gone()
