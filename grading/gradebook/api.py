"""The gradebook in the API, for staff."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from courses.permissions import staff
from grading import permissions
from grading.gradebook import pages
from grading.gradebook.export_jobs import export_grades
from grading.gradebook.exporting import SHAPES, XLSX, ExportOptions
from grading.gradebook.student import student_grades
from grading.gradebook.table import SHOWS, gradebook
from grading.gradebook.whole_class import chosen_students
from grading.models import GradeFile
from grading.scoring.totals import Status
from ui.api import JobSerializer, started, validated
from ui.models import Job

LARGEST_ID = 2**53
A_FILE: dict[Any, Any] = {(200, "text/csv"): OpenApiTypes.BINARY, (200, XLSX): OpenApiTypes.BINARY}


class GradebookQuery(s.Serializer[Any]):
    text = s.CharField(default="", allow_blank=True, help_text="Words of a name, email, username or student id.")
    section = s.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    show = s.ChoiceField(list(SHOWS), required=False)


class GradeSerializer(s.Serializer[Any]):
    assignment = s.IntegerField(source="assignment.pk")
    title = s.CharField(source="assignment.title")
    status = s.ChoiceField([status.value for status in Status])
    points = s.FloatField(allow_null=True, help_text="Null if not started or excused; so far, if awaiting a mark.")
    out_of = s.FloatField(source="assignment.total_points")
    late = s.BooleanField(source="score.late")
    missing = s.BooleanField(source="is_missing", help_text="Not started, and closed.")
    changed = s.BooleanField(help_text="Since the caller's last export.")
    exported = s.CharField(allow_null=True, help_text="What that export had.")


class GradebookRowSerializer(s.Serializer[Any]):
    id = s.IntegerField(source="student.pk")
    name = s.CharField(source="student.name")
    student_id = s.CharField(source="student.student_id")
    username = s.CharField(source="student.username")
    email = s.CharField(source="student.email")
    sections = s.ListField(child=s.CharField())
    points = s.FloatField()
    out_of = s.FloatField(help_text="Without what is excused, or may yet be started.")
    grades = GradeSerializer(many=True, source="cells")


class PartGradeSerializer(s.Serializer[Any]):
    id = s.CharField()
    points = s.FloatField(allow_null=True)
    out_of = s.FloatField(allow_null=True, help_text="Null if the part is void.")
    attempts = s.IntegerField(source="score.attempts_used")
    hints = s.IntegerField()
    late = s.BooleanField(source="score.late")
    awaiting = s.BooleanField(source="score.awaiting")
    by_person = s.BooleanField()
    answer_id = s.IntegerField(allow_null=True)


class QuestionGradeSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    title = s.CharField()
    points = s.FloatField()
    out_of = s.FloatField()
    regraded = s.BooleanField()
    parts = PartGradeSerializer(many=True)


class AssignmentGradeSerializer(s.Serializer[Any]):
    assignment = s.IntegerField(source="cell.assignment.pk")
    questions = QuestionGradeSerializer(many=True)


class StudentGradesSerializer(s.Serializer[Any]):
    student = GradebookRowSerializer(source="row")
    assignments = AssignmentGradeSerializer(many=True)


class ColumnHeadingSerializer(s.Serializer[Any]):
    assignment = s.IntegerField()
    heading = s.CharField(allow_blank=True, max_length=300, help_text="As in the platform's own download.")


class GradeExportSerializer(s.Serializer[Any]):
    shape = s.ChoiceField(list(SHAPES))
    section = s.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    assignments = s.ListField(child=s.IntegerField(), required=False, help_text="By default, all that are graded.")
    headings = ColumnHeadingSerializer(many=True, required=False)
    missing_as_zero = s.BooleanField(default=False)
    unreleased = s.BooleanField(default=False, help_text="Put unreleased marks in a platform's file.")
    skip_unmatched = s.BooleanField(default=False, help_text="Leave out students whom the platform cannot match.")
    remember = s.BooleanField(default=True, help_text="Show later changes against this export.")
    as_job = s.BooleanField(default=False, help_text="Answer with a job even when the class is small.")


class GradeExportJobSerializer(JobSerializer):
    file_url = s.SerializerMethodField(help_text="Gives the file once `status` is `done`, for a day.")

    class Meta(JobSerializer.Meta):
        fields = [*JobSerializer.Meta.fields, "file_url"]

    def get_file_url(self, job: Job) -> str:
        path = reverse("grading_api:grade_file", args=[self.context["course_id"], job.pk])
        return str(self.context["request"].build_absolute_uri(path))


class GradebookView(GenericAPIView[Any]):
    serializer_class = GradebookRowSerializer

    @extend_schema(parameters=[GradebookQuery], responses={200: GradebookRowSerializer(many=True), 202: JobSerializer})
    def get(self, request: Request, course_id: int) -> Response:
        """The caller's students with their grades, released or not. After a 202, which only `show` gives, ask again."""
        viewer = staff(request.user, course_id)
        students: Any = chosen_students(viewer, **validated(GradebookQuery, request.query_params))
        if isinstance(students, Job):
            return started(students)
        rows = gradebook(viewer, self.paginate_queryset(students) or []).rows
        return self.get_paginated_response(GradebookRowSerializer(rows, many=True).data)


class StudentGradesView(APIView):
    @extend_schema(responses=StudentGradesSerializer, operation_id="courses_gradebook_student")
    def get(self, request: Request, course_id: int, student_id: int) -> Response:
        """One student's grades, down to each part."""
        student, viewer = permissions.staff_student(request.user, course_id, student_id)
        return Response(StudentGradesSerializer(student_grades(viewer, student)).data)


class ExportView(APIView):
    @extend_schema(request=GradeExportSerializer, responses=A_FILE | {202: GradeExportJobSerializer})
    def post(self, request: Request, course_id: int) -> HttpResponse:
        """A file of the grades of the caller's students or, in a large class, the job that is writing it."""
        viewer = staff(request.user, course_id)
        sent = validated(GradeExportSerializer, request.data)
        sent["headings"] = {column["assignment"]: column["heading"] for column in sent.get("headings", [])}
        as_job = sent.pop("as_job")
        made = export_grades(viewer, ExportOptions(**sent), as_job=as_job)
        return pages.sent(made) if isinstance(made, GradeFile) else _progress(request, course_id, made, 202)


class ExportProgressView(APIView):
    @extend_schema(responses=GradeExportJobSerializer)
    def get(self, request: Request, course_id: int, export_id: UUID) -> Response:
        """How far an export that the caller started has got."""
        return _progress(request, course_id, permissions.own_export(request.user, course_id, export_id)[0])


class ExportFileView(APIView):
    @extend_schema(responses=A_FILE)
    def get(self, request: Request, course_id: int, export_id: UUID) -> HttpResponse:
        """The finished file, or 409 until then."""
        return pages.export_file(request, course_id, export_id)


def _progress(request: Request, course_id: int, job: Job, status: int = 200) -> Response:
    return Response(GradeExportJobSerializer(job, context={"request": request, "course_id": course_id}).data, status)
