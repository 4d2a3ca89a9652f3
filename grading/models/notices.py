"""Messages to a student about one of their questions."""

from django.db import models
from django.utils import timezone

from grading.models.questions import Question


class Notice(models.Model):
    question = models.ForeignKey(Question, models.CASCADE, related_name="notices")
    text = models.TextField()
    tells_of_marks = models.BooleanField(default=True, help_text="Held back until the student's marks are released.")
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True)
