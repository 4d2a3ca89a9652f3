"""Regrades as proposed, with what each would do, and then did, to each question."""

from fractions import Fraction

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from grading.models.corrections import Regrade
from grading.models.fields import FractionField
from grading.models.questions import Question
from ui.models import Job


class CorrectionBank(models.Model):
    """Where a course's corrected items are kept. It has no editors, and the bank that an item came from is let be."""

    course = models.OneToOneField("courses.Course", models.CASCADE, primary_key=True, related_name="+")
    bank = models.OneToOneField("question_bank.Bank", models.CASCADE, related_name="+")


class Proposal(models.Model):
    """A regrade or an undo from its preview on. Nothing that a student sees changes until it has a `regrade`."""

    class State(models.TextChoices):
        PREVIEWING = "previewing", "Working out the preview"
        REFUSED = "refused", "Refused"
        READY = "ready", "Not applied yet"
        OUTDATED = "outdated", "Out of date"
        APPLYING = "applying", "Being applied"
        UNFINISHED = "unfinished", "Unfinished"
        APPLIED = "applied", "Applied"
        UNDONE = "undone", "Undone"

    assignment_item = models.ForeignKey("courses.AssignmentItem", models.CASCADE, related_name="proposals")
    follows = models.ForeignKey(
        Regrade, models.CASCADE, null=True, related_name="+", help_text="The item's last regrade when it was proposed."
    )
    version = models.ForeignKey("question_bank.ItemVersion", models.PROTECT, related_name="+")
    voided = models.JSONField(default=list)
    no_score_falls = models.BooleanField(default=True)
    undoes = models.ForeignKey(Regrade, models.CASCADE, null=True, related_name="+")
    reason = models.TextField(blank=True, help_text="Shown, with their marks, to the students concerned.")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    regrade = models.OneToOneField(Regrade, models.CASCADE, null=True, related_name="proposal")
    job = models.ForeignKey(
        Job, models.SET_NULL, null=True, related_name="+", help_text="The preview, and then the regrade itself."
    )

    def get_absolute_url(self) -> str:
        return reverse("grading:regrade", args=[self.pk])


class Effect(models.Model):
    """What a proposal does to one question: as previewed, and again as applied."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="effects", db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, related_name="+")
    applied = models.BooleanField(default=False)
    before = FractionField(help_text="The question's score, from 0 to 1.")
    after = FractionField()
    direction = models.SmallIntegerField(default=0, help_text="1 if the score rises, -1 if it falls.")
    kept = models.BooleanField(default=False, help_text="The score would have fallen, if that were allowed.")
    answers_changed = models.PositiveIntegerField(default=0)
    by_people = models.PositiveIntegerField(default=0, help_text="Changed answers on which a person's mark stays.")
    attempts_back = models.PositiveIntegerField(default=0)
    hints_back = models.PositiveIntegerField(default=0)
    problem = models.TextField(blank=True, help_text="Why the question still has its old keys.")
    turn = models.PositiveIntegerField(default=0, help_text="The question's turn when `marks` were made.")
    marks = models.JSONField(default=dict, help_text="The preview's new marks, by answer id.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["proposal", "applied", "question"], name="one_effect_a_stage")]

    @property
    def points_before(self) -> Fraction:
        return self.before * Fraction(self.question.assignment_item.points)

    @property
    def points_after(self) -> Fraction:
        return self.after * Fraction(self.question.assignment_item.points)
