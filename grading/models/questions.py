"""A student's own question, with what they have typed and the hints they have taken."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from ui.models import AddedOnly


class Question(models.Model):
    """One student's variant of one item. It is made when they first open the assignment."""

    enrolment = models.ForeignKey("courses.Enrolment", models.PROTECT, related_name="questions")
    assignment = models.ForeignKey("courses.Assignment", models.PROTECT, related_name="questions")
    assignment_item = models.ForeignKey("courses.AssignmentItem", models.PROTECT, related_name="questions")
    allocation = models.OneToOneField(
        "courses.Allocation",
        models.PROTECT,
        null=True,
        related_name="question",
        help_text="Empty for extra practice, which counts towards nothing.",
    )
    variant = models.ForeignKey("question_bank.StoredVariant", models.PROTECT, related_name="questions")
    version = models.ForeignKey(
        "question_bank.ItemVersion", models.PROTECT, related_name="+", help_text="As drawn, before any regrade."
    )
    revision = models.ForeignKey(
        "question_bank.KeyRevision", models.PROTECT, related_name="+", help_text="The keys that mark it now."
    )
    turn = models.PositiveIntegerField(
        default=0, help_text="Goes up with each change to its record. Raising it is what locks the question."
    )
    has_hints = models.BooleanField(default=False)
    has_corrections = models.BooleanField(default=False)
    to_hand_in = models.BooleanField(default=False, help_text="An exam question that may hold unsubmitted work.")
    gave_up_at = models.DateTimeField(null=True, help_text="When the student asked for the solution, in practice.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["assignment"], condition=Q(to_hand_in=True), name="questions_to_hand_in")]
        constraints = [models.UniqueConstraint(fields=["enrolment", "variant"], name="one_question_a_variant")]

    def get_absolute_url(self) -> str:
        return reverse("grading:question", args=[self.pk])

    @property
    def is_extra_practice(self) -> bool:
        return self.allocation_id is None


class Draft(models.Model):
    """What a part's box last held. An answer that arrived after `saved_at` outdates it."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="drafts", db_index=False)
    part = models.CharField(max_length=100)
    text = models.TextField(blank=True)
    language = models.CharField(max_length=10)
    saved_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "part"], name="one_draft_a_part")]


class HintUse(AddedOnly):
    question = models.ForeignKey(Question, models.CASCADE, related_name="hints", db_index=False)
    part = models.CharField(max_length=100)
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    taken_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "part", "number"], name="a_hint_is_taken_once")]
