"""Trial runs of a student's code, which earn nothing and use no attempt."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from grading.models.questions import Question
from grading.models.submissions import Language


class Run(models.Model):
    question = models.ForeignKey(Question, models.CASCADE, related_name="runs")
    enrolment = models.ForeignKey("courses.Enrolment", models.CASCADE, related_name="runs")
    part = models.CharField(max_length=100)
    language = models.CharField(max_length=10, choices=Language)
    code = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    rung_at = models.DateTimeField(default=timezone.now)
    leased_until = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    message = models.TextField(blank=True)
    output = models.TextField(blank=True)
    result = models.TextField(blank=True, help_text="What the function returned, as text.")
    plots = models.JSONField(default=list, help_text="PNG images, in base64.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["enrolment"], condition=Q(finished_at=None), name="one_run_at_a_time")
        ]
