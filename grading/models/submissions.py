"""What students sent, and the tickets of what is still to be marked."""

from django.db import models
from django.db.models import Q

from grading.models.questions import Question
from ui.models import AddedOnly


class Language(models.TextChoices):
    PYTHON = "python", "Python"
    R = "r", "R"


class Submission(AddedOnly):
    question = models.ForeignKey(Question, models.CASCADE, related_name="submissions")
    arrived_at = models.DateTimeField()
    language = models.CharField(max_length=10, choices=Language, default=Language.PYTHON)
    from_drafts = models.BooleanField(default=False, help_text="Made from the drafts when an exam's time ended.")
    unchanged = models.JSONField(default=list, help_text="Ids of earlier answers that were sent again as they were.")
    idempotency_key = models.CharField(max_length=200, blank=True)
    digest = models.CharField(max_length=64, blank=True, help_text="Of the request, to tell a retry from a reused key.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["question", "idempotency_key"], condition=~Q(idempotency_key=""), name="a_request_counts_once"
            )
        ]


class Answer(AddedOnly):
    """The text sent for one part. Its question and time repeat the submission's, so that scores need no join."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="answers")
    question = models.ForeignKey(Question, models.CASCADE, related_name="answers")
    part = models.CharField(max_length=100)
    arrived_at = models.DateTimeField()
    is_repeat = models.BooleanField(
        default=False, help_text="Unchanged, but worth more now that an earlier part has changed. It uses no attempt."
    )
    digest = models.CharField(max_length=64, blank=True)
    text = models.TextField()


class Ticket(models.Model):
    """A submission that a worker has still to mark. Deleting it, with the marks, is what makes that happen once."""

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True, related_name="ticket")
    enrolment = models.ForeignKey("courses.Enrolment", models.CASCADE, related_name="tickets")
    rung_at = models.DateTimeField(null=True, help_text="When the broker was last told. Empty: it awaits its turn.")
    leased_until = models.DateTimeField(null=True, help_text="No other worker takes it before this time.")
    tries = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(blank=True, help_text="Why it waits. For staff.")
    set_aside_at = models.DateTimeField(null=True)
