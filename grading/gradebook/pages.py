"""The gradebook, one student's grades, and the export form."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from courses import frame
from courses.pages.rendering import posted
from courses.permissions import staff
from grading import permissions
from grading.gradebook.export_jobs import export_grades, exports_by, file_of
from grading.gradebook.exporting import SHAPES
from grading.gradebook.forms import ExportForm, Filters
from grading.gradebook.student import student_grades
from grading.gradebook.table import gradebook
from grading.gradebook.whole_class import chosen_students
from grading.models import GradeFile
from ui.downloads import download
from ui.errors import shown_on
from ui.models import Job
from ui.paging import page_of


@require_safe
def gradebook_page(request: HttpRequest, course_id: int) -> HttpResponse:
    viewer = staff(request.user, course_id)
    filters = Filters(request.GET, viewer)
    chosen = chosen_students(viewer, **filters.cleaned_data) if filters.is_valid() else []
    job, page = (chosen, page_of(request, [])) if isinstance(chosen, Job) else (None, page_of(request, chosen))
    context = {"filters": filters, "job": job, "page": page, "book": gradebook(viewer, page), "shapes": SHAPES}
    return render(request, "grading/gradebook/gradebook.html", context | frame.context(viewer, "gradebook"))


@require_safe
def student_page(request: HttpRequest, course_id: int, student_id: int) -> HttpResponse:
    student, viewer = permissions.staff_student(request.user, course_id, student_id)
    context = {"student": student, "grades": student_grades(viewer, student)}
    return render(request, "grading/gradebook/student.html", context | frame.context(viewer, "gradebook"))


@require_http_methods(["GET", "HEAD", "POST"])
def export_page(request: HttpRequest, course_id: int) -> HttpResponse:
    viewer = staff(request.user, course_id)
    last = viewer.exports.order_by("id").last()
    shape = request.GET.get("shape") or (last.shape if last else "xlsx")
    if shape not in SHAPES:
        raise Http404
    form = ExportForm(posted(request), viewer, shape)
    if form.is_valid():
        with shown_on(form):
            made = export_grades(viewer, form.options())
            return sent(made) if isinstance(made, GradeFile) else redirect("grading:grade_export", course_id, made.pk)
    recent = exports_by(viewer).first()
    context = {"form": form, "shape": shape, "shapes": SHAPES, "label": SHAPES[shape], "recent": recent}
    return render(request, "grading/gradebook/export.html", context | frame.context(viewer, "gradebook"))


@require_safe
def export_progress_page(request: HttpRequest, course_id: int, export_id: UUID) -> HttpResponse:
    job, viewer = permissions.own_export(request.user, course_id, export_id)
    return render(request, "grading/gradebook/export_progress.html", {"job": job} | frame.context(viewer, "gradebook"))


@require_safe
def export_file(request: HttpRequest, course_id: int, export_id: UUID) -> HttpResponse:
    return sent(file_of(permissions.own_export(request.user, course_id, export_id)[0]))


def sent(file: GradeFile) -> HttpResponse:
    return download(bytes(file.content), file.name, file.content_type)
