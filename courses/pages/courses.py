"""The list of a person's courses, and a course's own pages."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.permissions import require_teacher, signed_in
from courses import course_setup, frame, permissions
from courses.pages.forms import CopyCourseForm, CourseForm, SectionForm
from courses.pages.rendering import course_page, form_page, posted
from ui.errors import flashed, shown_on
from ui.paging import page_of


def course_list(request: HttpRequest) -> HttpResponse:
    context = {
        "page": page_of(request, permissions.memberships(request.user).order_by("-course")),
        "unadmitted": permissions.awaiting_link(request.user),
    }
    return render(request, "courses/list.html", context)


def new_course(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    require_teacher(user)
    form = CourseForm(posted(request))
    if form.is_valid():
        with shown_on(form):
            return redirect("courses:course", course_setup.create_course(user, **form.cleaned_data).pk)
    return render(request, "ui/form_page.html", {"form": form, "title": "New course", "submit": "Make the course"})


def course(request: HttpRequest, course_id: int) -> HttpResponse:
    membership = permissions.member(request.user, course_id)
    if not membership.is_staff:
        return frame.students_course_page(request, membership)
    page = page_of(request, permissions.visible_assignments(request.user).filter(course=course_id))
    students = permissions.visible_students(membership).count()
    return course_page(request, membership, "assignments", "course", page=page, students=students)


def settings(request: HttpRequest, course_id: int) -> HttpResponse:
    membership = permissions.instructor(request.user, course_id)
    form = CourseForm(posted(request), membership.course)
    if form.is_valid():
        with shown_on(form):
            course_setup.change_course(membership.course, **form.cleaned_data)
            messages.success(request, "The course's settings are saved.")
            return redirect("courses:settings", course_id)
        membership.course.refresh_from_db()
    sections = course_setup.sections_with_sizes(membership.course)
    return course_page(
        request, membership, "settings", "settings", form=form, sections=sections, section_form=SectionForm()
    )


@require_POST
def add_section(request: HttpRequest, course_id: int) -> HttpResponse:
    course = permissions.instructor(request.user, course_id).course
    form = SectionForm(request.POST)
    if form.is_valid():
        course_setup.add_section(course, form.cleaned_data["name"])
    else:
        messages.error(request, "A section needs a name, of at most 200 characters.")
    return redirect("courses:settings", course_id)


@require_POST
def remove_section(request: HttpRequest, course_id: int, pk: int) -> HttpResponse:
    course = permissions.instructor(request.user, course_id).course
    with flashed(request):
        course_setup.remove_section(get_object_or_404(course.sections, pk=pk))
    return redirect("courses:settings", course_id)


def copy(request: HttpRequest, course_id: int) -> HttpResponse:
    membership = permissions.instructor(request.user, course_id)
    form = CopyCourseForm(posted(request), membership.course)
    if form.is_valid():
        with shown_on(form):
            copied = course_setup.copy_course(membership.course, signed_in(request), **form.cleaned_data)
            messages.success(request, "The course is copied. Check each draft's dates before you publish it.")
            return redirect("courses:course", copied.pk)
    return form_page(
        request,
        membership,
        "settings",
        form=form,
        title="Copy to a new term",
        intro="The assignments come along as drafts. People, sections, extensions and students' work stay here.",
        submit="Copy the course",
        cancel_url=reverse("courses:settings", args=[course_id]),
    )
