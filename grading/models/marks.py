"""Marks: each judgement of an answer, by the machine or by a person."""

from __future__ import annotations

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from grading.models.corrections import Correction
from grading.models.fields import FractionField
from grading.models.submissions import Answer
from ui.models import AddedOnly


class Outcome(models.TextChoices):
    CORRECT = "correct", "Correct"
    PARTIAL = "partial", "Partly right"
    WRONG = "wrong", "Wrong"
    INVALID = "invalid", "Could not be read"
    ERROR = "error", "Not marked yet"
    UNMARKED = "unmarked", "Awaiting a person"
    WITHDRAWN = "withdrawn", "Handed back to the machine"


class Marks(models.QuerySet["Mark"]):
    def not_undone(self) -> Marks:
        """As a join to the undoing row, PostgreSQL expects this to leave one mark, and then plans in square time."""
        return self.filter(~Exists(Correction.objects.filter(undoes=OuterRef("correction"))))

    def standing(self) -> Marks:
        """The mark in force on each answer: `scoring.history.Attempt.standing`, for filters and counts."""
        beside = Mark.objects.not_undone().filter(answer=OuterRef("answer"))
        later = beside.filter(pk__gt=OuterRef("pk"), by_person=OuterRef("by_person"))
        by_people = beside.filter(~Exists(later), by_person=True).exclude(outcome=Outcome.WITHDRAWN)
        latest = self.not_undone().filter(~Exists(later)).exclude(outcome=Outcome.WITHDRAWN)
        return latest.filter(Q(by_person=True) | ~Exists(by_people))

    def with_mistake(self, name: str) -> Marks:
        return self.filter(mistake_names__contains=f" {name} ")


class Mark(AddedOnly):
    answer = models.ForeignKey(Answer, models.CASCADE, related_name="marks")
    revision = models.ForeignKey("question_bank.KeyRevision", models.PROTECT, related_name="+", db_index=False)
    correction = models.ForeignKey(Correction, models.CASCADE, null=True, related_name="marks")
    by_person = models.BooleanField(default=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    outcome = models.CharField(max_length=10, choices=Outcome)
    credit = FractionField(help_text="Of the part, from 0 to 1, before hints and lateness.")
    needs_person = models.BooleanField(default=False, help_text="It has no score until a person marks it.")
    flagged = models.BooleanField(default=False, help_text="A TA should look at it.")
    followed_through = models.BooleanField(default=False)
    mistake_names = models.TextField(blank=True, help_text="As ` name name `, for search on any database.")

    reason = models.TextField(blank=True, help_text="Why it was marked so. For staff.")
    comment = models.TextField(blank=True, help_text="From a person to the student, in Markdown.")
    rubric = models.JSONField(default=list, help_text="The rubric lines applied, each with at least its `text`.")
    message = models.TextField(blank=True)
    feedback_html = models.TextField(blank=True)
    read_as_html = models.TextField(blank=True)
    output = models.TextField(blank=True, help_text="What the code printed on the student's own data.")

    objects = Marks.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["answer"], condition=Q(needs_person=True), name="marks_needing_a_person"),
            models.Index(fields=["answer"], condition=Q(flagged=True), name="marks_flagged"),
            models.Index(fields=["answer"], condition=Q(by_person=True), name="marks_by_people"),
        ]

    @property
    def mistakes(self) -> list[str]:
        return self.mistake_names.split()
