"""The gradebook's filters, and the choices of an export."""

from django import forms
from django.forms import BoundField
from django.http import QueryDict

from courses.models import Assignment, Enrolment
from grading.gradebook.exporting import ExportOptions, remembered_headings
from grading.gradebook.platforms import PLATFORMS
from grading.gradebook.table import SHOWS, graded_assignments


def _add_sections(form: forms.Form, viewer: Enrolment) -> None:
    is_limited = viewer.limited_to_sections and not viewer.is_instructor
    if sections := list((viewer.sections if is_limited else viewer.course.sections).values_list("pk", "name")):
        choices = [("", "All of mine" if is_limited else "Every section"), *sections]
        form.fields["section"] = forms.TypedChoiceField(choices=choices, coerce=int, empty_value=None, required=False)


class Filters(forms.Form):
    text = forms.CharField(label="Search", required=False, widget=forms.SearchInput)
    show = forms.ChoiceField(
        choices=[("", "Every student"), *((name, label) for name, (label, _) in SHOWS.items())], required=False
    )

    def __init__(self, query: QueryDict, viewer: Enrolment) -> None:
        super().__init__(query)
        _add_sections(self, viewer)
        self.order_fields(["text", "section"])


class ExportForm(forms.Form):
    missing_as_zero = forms.BooleanField(
        label="Give 0 for missing work", required=False, help_text="Work that was not started, and has closed."
    )
    unreleased = forms.BooleanField(
        label="Include marks that are not released yet", required=False, help_text="Students may then see them there."
    )
    skip_unmatched = forms.BooleanField(label="Leave out students who cannot be matched", required=False)
    remember = forms.BooleanField(label="Show later changes against this export", required=False, initial=True)

    def __init__(self, data: QueryDict | None, viewer: Enrolment, shape: str) -> None:
        super().__init__(data)
        self.shape, self.platform = shape, PLATFORMS.get(shape)
        self.assignments = graded_assignments(viewer)
        _add_sections(self, viewer)
        if not self.platform:
            del self.fields["unreleased"], self.fields["skip_unmatched"]
        self.order_fields(["section"])
        self.choices = list(self.fields)
        headings = remembered_headings(self.assignments, shape)
        for assignment in self.assignments:
            pk = assignment.pk
            self.fields[f"include-{pk}"] = forms.BooleanField(label=assignment.title, required=False, initial=True)
            if self.platform and self.platform.own_heading:
                self.fields[f"heading-{pk}"] = forms.CharField(
                    required=False,
                    max_length=300,
                    initial=headings.get(pk),
                    widget=forms.TextInput(
                        {"aria-label": f"Column heading for {assignment.title}", "placeholder": "Column heading"}
                    ),
                )

    def columns(self) -> list[tuple[Assignment, BoundField, BoundField | None]]:
        return [
            (a, self[f"include-{a.pk}"], self[f"heading-{a.pk}"] if f"heading-{a.pk}" in self.fields else None)
            for a in self.assignments
        ]

    def choice_fields(self) -> list[BoundField]:
        return [self[name] for name in self.choices]

    def options(self) -> ExportOptions:
        sent = self.cleaned_data
        return ExportOptions(
            shape=self.shape,
            assignments=[a.pk for a in self.assignments if sent[f"include-{a.pk}"]],
            headings={a.pk: sent[f"heading-{a.pk}"] for a in self.assignments if f"heading-{a.pk}" in sent},
            **{name: sent[name] for name in self.choices},
        )
