"""The forms of the course pages. They read what was typed; the rules are the use cases'."""

from datetime import datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import Q
from django.utils import timezone

from courses.assignments import SETTINGS, TIMES
from courses.course_setup import time_zones
from courses.deadlines import Phase, class_window
from courses.listing import matching
from courses.models import Assignment, AssignmentItem, Course, Enrolment, Extension, Kind, Role
from courses.times import instant
from ui.errors import Refusal

WALL_CLOCK = "%Y-%m-%dT%H:%M"


class CourseTimeField(forms.Field):
    """A time on the course's wall clock. One that is left as it was keeps its exact instant."""

    widget = forms.DateTimeInput(attrs={"type": "datetime-local"}, format=WALL_CLOCK)

    def __init__(self, zone: ZoneInfo, current: datetime | None = None, **kwargs: Any) -> None:
        self.zone, self.current = zone, current
        shown = current.astimezone(zone).strftime(WALL_CLOCK) if current else None
        super().__init__(required=False, initial=shown, **kwargs)

    def to_python(self, value: Any) -> datetime | None:
        if not value:
            return None
        if value == self.initial:
            return self.current
        try:
            typed = datetime.fromisoformat(value.strip())
            if ":" not in value:
                raise ValueError(value)
            # To a student, "by 23:59" means before midnight.
            return instant(typed.replace(second=59) if typed.time() == time(23, 59) else typed, self.zone)
        except ValueError:
            raise forms.ValidationError("Give a date and a time, such as 2030-03-14 17:00.") from None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


def _fields(model: Any, *names: str) -> dict[str, forms.Field]:
    """Fields as the model describes them. A ModelForm would write what was typed onto the instance."""
    return forms.fields_for_model(model, names)


def _initial(instance: Any, names: Any) -> dict[str, Any]:
    return {name: getattr(instance, name) for name in names if name not in TIMES}


def _in_zone(form: forms.Form, zone: ZoneInfo, instance: Any = None) -> None:
    for name in form.fields.keys() & set(TIMES):
        field = form.fields[name]
        form.fields[name] = CourseTimeField(
            zone, getattr(instance, name, None), label=field.label, help_text=field.help_text
        )


def _offer_reopening(form: forms.Form, assignment: Assignment) -> None:
    if (
        assignment.is_published
        and assignment.is_graded
        and class_window(assignment).phase(timezone.now()) == Phase.CLOSED
    ):
        form.fields["although_released"] = forms.BooleanField(
            label="Reopen it even if students have been shown the results", required=False
        )


class CourseForm(forms.Form):
    def __init__(self, data: Any, course: Course | None = None) -> None:
        super().__init__(data)
        self.fields = _fields(Course, "code", "title", "term")
        self.fields["time_zone"] = forms.ChoiceField(
            choices=[("", "Choose…"), *((name, name.replace("_", " ")) for name in time_zones())],
            help_text="Deadlines are typed and shown in this zone.",
            widget=forms.Select(attrs={"data-own-zone": True}),
        )
        self.initial = _initial(course, self.fields) if course else {}


class CopyCourseForm(forms.Form):
    def __init__(self, data: Any, course: Course) -> None:
        super().__init__(data, initial={"title": course.title})
        self.fields = _fields(Course, "code", "title", "term")
        self.fields["days"] = forms.IntegerField(
            label="Move every date on by (days)",
            initial=364,
            help_text="A multiple of 7 keeps the days of the week; 364 is 52 weeks. Times of day stay as they are.",
        )


class SectionForm(forms.Form):
    name = forms.CharField(label="New section", max_length=200)


class PersonForm(forms.Form):
    """Someone to add or, given their enrolment, to change."""

    def __init__(self, data: Any, course: Course, person: Enrolment | None = None) -> None:
        super().__init__(data)
        names = ["name", "email", "username", "student_id", "role", *(["extra_time_percent"] if person else [])]
        self.fields = _fields(Enrolment, *names)
        self.fields["role"].initial = Role.STUDENT
        if person:
            self.initial = _initial(person, names) | {"sections": person.sections.all()}
            self.fields["email"].help_text = "Once they have signed in, this changes only what gradebook exports give."
        else:
            self.fields["email"].help_text = "Give an email address, a username or both."
        if course.sections.exists():
            self.fields["sections"] = forms.ModelMultipleChoiceField(
                course.sections.all(),
                required=False,
                widget=forms.CheckboxSelectMultiple,
                help_text="A TA with sections sees only those students. A TA with none sees everyone.",
            )


class RosterForm(forms.Form):
    file = forms.FileField(
        required=False,
        help_text="CSV, tab-separated or xlsx, from Canvas, Moodle, Blackboard, Brightspace or a registrar.",
    )
    text = forms.CharField(
        label="Or paste",
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 7, "spellcheck": "false"}),
        help_text="Rows from a spreadsheet with their header, or entries such as: Given Family <address@example.edu>",
    )


class InvitationForm(forms.Form):
    again = forms.BooleanField(
        label="Include people who were invited before", required=False, help_text="Their earlier links stop working."
    )

    def __init__(self, data: Any, course: Course) -> None:
        super().__init__(data)
        if course.sections.exists():
            section = forms.ModelChoiceField(course.sections.all(), required=False, empty_label="Every section")
            self.fields = {"section": section, **self.fields}


class NewAssignmentForm(forms.Form):
    title = forms.CharField(max_length=200)
    kind = forms.ChoiceField(choices=Kind.choices)


class ReadyMadeForm(forms.Form):
    bank = forms.IntegerField()
    ready_made = forms.CharField()
    kind = forms.ChoiceField(choices=Kind.choices)


class AssignmentForm(forms.Form):
    GROUPS = {
        "Times": (
            *TIMES[:3],
            "time_limit_minutes",
            "late_penalty_percent",
            "daily_penalty_percent",
            "although_released",
        ),
        "Attempts": ("attempt_limit", "scoring", "hint_cost_percent"),
        "What students are shown, and when": ("marks_release", "feedback_release", "solutions_release", TIMES[3]),
    }

    def __init__(self, data: Any, assignment: Assignment) -> None:
        super().__init__(data)
        unused = {"kind", "due_at", "late_penalty_percent", "daily_penalty_percent", "hint_cost_percent"}
        unused = unused if assignment.is_exam else {"kind", "time_limit_minutes"}
        self.fields = _fields(Assignment, *(name for name in SETTINGS if name not in unused))
        self.fields["instructions"].widget.attrs["rows"] = 4
        self.fields["instructions"].help_text = "Markdown, with maths between dollar signs."
        self.initial = _initial(assignment, self.fields)
        if assignment.is_exam:
            self.fields["closes_at"].help_text = "Everyone's time ends here at the latest, apart from extra time."
            self.fields["time_limit_minutes"].help_text = "It runs from the moment each student starts."
            self.fields["marks_release"].help_text = "Nothing is shown while anyone can still sit the exam."
        _offer_reopening(self, assignment)
        _in_zone(self, assignment.course.zone, assignment)

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (legend, [self[name] for name in names if name in self.fields]) for legend, names in self.GROUPS.items()
        ]


class ItemForm(forms.Form):
    def __init__(self, data: Any, item: AssignmentItem, draft: bool) -> None:
        super().__init__(data)
        self.fields = _fields(AssignmentItem, *(["points", "position"] if draft else []), "attempt_limit")
        self.initial = _initial(item, self.fields)
        if draft and item.pool:
            self.fields["points"].help_text = "Every item in its pool takes the same points."


class PoolForm(forms.Form):
    name = forms.CharField(max_length=100, initial="Pool")
    draw = forms.IntegerField(label="Items drawn for each student", min_value=1, initial=1)

    def __init__(self, data: Any, items: list[AssignmentItem]) -> None:
        super().__init__(data)
        by_id = {str(item.pk): item for item in items}
        self.fields["items"] = forms.TypedMultipleChoiceField(
            choices=[(key, item.version.title) for key, item in by_id.items()],
            coerce=by_id.__getitem__,
            widget=forms.CheckboxSelectMultiple,
            help_text="They all take the points of the first.",
        )


class StudentField(forms.CharField):
    """One student, by name, email, username or id: a list of 2,000 would be no use."""

    def __init__(self, course: Course, **kwargs: Any) -> None:
        super().__init__(label="Student", help_text="Their name, email, username or student id.", **kwargs)
        self.students = course.enrolments.students()

    def clean(self, value: Any) -> Enrolment | None:
        if not (text := super().clean(value)):
            return None
        exact = Q(name__iexact=text) | Q(email__iexact=text) | Q(username__iexact=text) | Q(student_id__iexact=text)
        found = list(self.students.filter(exact)[:6]) or list(matching(self.students, text)[:6])
        if not found:
            raise forms.ValidationError(f"No student in this course matches “{text}”.")
        if len(found) > 1:
            some = "; ".join(f"{one.name} ({one.email or one.username or one.student_id})" for one in found[:5])
            raise forms.ValidationError(f"Several students match, so give an email, username or id: {some}.")
        return found[0]


class ExtensionForm(forms.Form):
    def __init__(self, data: Any, assignment: Assignment) -> None:
        super().__init__(data)
        course = assignment.course
        self.fields["enrolment"] = StudentField(course, required=False)
        if course.sections.exists():
            self.fields["section"] = forms.ModelChoiceField(course.sections.all(), label="Or a section", required=False)
        terms = ("closes_at", "extra_minutes") if assignment.is_exam else ("due_at", "closes_at")
        self.fields |= _fields(Extension, "opens_at", *terms, "extra_attempts", "reason")
        _offer_reopening(self, assignment)
        _in_zone(self, course.zone)


class ExcusalForm(forms.Form):
    def __init__(self, data: Any, course: Course) -> None:
        super().__init__(data)
        self.fields = {"enrolment": StudentField(course), **_fields(Extension, "reason")}
