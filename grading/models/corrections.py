"""Regrades, and what each did to each student's question."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from grading.models.questions import Question
from ui.models import AddedOnly


class Regrade(models.Model):
    """An instructor's decision about one item of an assignment. An undo is another regrade, which names the first."""

    assignment_item = models.ForeignKey("courses.AssignmentItem", models.CASCADE, related_name="regrades")
    version = models.ForeignKey(
        "question_bank.ItemVersion", models.PROTECT, related_name="+", help_text="Whose keys and weights apply."
    )
    voided = models.JSONField(default=list, help_text="Every part that is void from now on. The rest share its points.")
    no_score_falls = models.BooleanField(default=True)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, blank=True, related_name="undone_by")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)


class Correction(AddedOnly):
    """A regrade as applied to one question. The marks that it made point at it."""

    regrade = models.ForeignKey(Regrade, models.CASCADE, related_name="corrections")
    question = models.ForeignKey(Question, models.CASCADE, related_name="corrections", db_index=False)
    revision = models.ForeignKey("question_bank.KeyRevision", models.PROTECT, related_name="+")
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    attempts_back = models.JSONField(default=list, help_text="Ids of answers that no longer use an attempt.")
    hints_back = models.JSONField(default=list, help_text="Ids of hint uses that no longer cost anything.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "regrade"], name="a_regrade_applies_once")]
