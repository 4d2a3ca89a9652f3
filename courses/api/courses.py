"""Courses and their sections."""

from django.db.models import F
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import require_teacher, signed_in
from courses import course_setup, permissions
from courses.models import Course, Role, Section
from ui.api import View, gone


class CourseSerializer(serializers.ModelSerializer[Course]):
    role = serializers.ChoiceField(Role.choices, read_only=True, help_text="The caller's role.")

    class Meta:
        model = Course
        fields = ["id", "code", "title", "term", "time_zone", "role"]


class CourseCopySerializer(serializers.Serializer[None]):
    code = serializers.CharField()
    title = serializers.CharField(required=False)
    term = serializers.CharField(required=False, allow_blank=True)
    days = serializers.IntegerField(help_text="How many days every date moves on.")


class SectionSerializer(serializers.ModelSerializer[Section]):
    class Meta:
        model = Section
        fields = ["id", "name"]


def _with_role(course: Course, role: str = Role.INSTRUCTOR) -> Course:
    vars(course)["role"] = role
    return course


class Courses(View):
    serializer_class = CourseSerializer

    @extend_schema(operation_id="courses_list", responses=CourseSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The caller's courses."""
        mine = permissions.memberships(request.user)
        return self.many(Course.objects.filter(enrolments__in=mine).annotate(role=F("enrolments__role")))

    @extend_schema(responses={201: CourseSerializer})
    def post(self, request: Request) -> Response:
        """Make a course, with the caller as its instructor."""
        require_teacher(signed_in(request))
        return self.one(_with_role(course_setup.create_course(signed_in(request), **self.read())), 201)


class OneCourse(View):
    serializer_class = CourseSerializer

    def get(self, request: Request, course_id: int) -> Response:
        membership = permissions.member(request.user, course_id)
        return self.one(_with_role(membership.course, membership.role))

    def patch(self, request: Request, course_id: int) -> Response:
        course = permissions.instructor(request.user, course_id).course
        return self.one(_with_role(course_setup.change_course(course, **self.read())))


class CourseCopy(View):
    serializer_class = CourseSerializer

    @extend_schema(request=CourseCopySerializer, responses={201: CourseSerializer})
    def post(self, request: Request, course_id: int) -> Response:
        """Copy the assignments to a new course, as drafts with their dates moved on."""
        source = permissions.instructor(request.user, course_id).course
        copied = course_setup.copy_course(source, signed_in(request), **self.read(CourseCopySerializer))
        return self.one(_with_role(copied), 201)


class Sections(View):
    serializer_class = SectionSerializer

    @extend_schema(responses=SectionSerializer(many=True))
    def get(self, request: Request, course_id: int) -> Response:
        return self.many(permissions.staff(request.user, course_id).course.sections.all())

    @extend_schema(responses={201: SectionSerializer})
    def post(self, request: Request, course_id: int) -> Response:
        course = permissions.instructor(request.user, course_id).course
        return self.one(course_setup.add_section(course, **self.read()), 201)


class OneSection(View):
    serializer_class = SectionSerializer

    def delete(self, request: Request, course_id: int, pk: int) -> Response:
        course = permissions.instructor(request.user, course_id).course
        course_setup.remove_section(get_object_or_404(course.sections, pk=pk))
        return gone()
