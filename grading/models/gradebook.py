"""What the gradebook remembers: scores already worked out, and what was last exported."""

from django.db import models
from django.utils import timezone


class KnownScores(models.Model):
    """A student's assignment scores, each with a stamp of what it came from. Deleting these loses nothing."""

    enrolment = models.OneToOneField("courses.Enrolment", models.CASCADE, primary_key=True, related_name="+")
    scores = models.JSONField(default=dict)


class Export(models.Model):
    viewer = models.ForeignKey("courses.Enrolment", models.CASCADE, related_name="exports")
    shape = models.CharField(max_length=20)
    created_at = models.DateTimeField(default=timezone.now)


class Exported(models.Model):
    """One student's grades as a member of staff last exported them, by assignment id."""

    viewer = models.ForeignKey("courses.Enrolment", models.CASCADE, related_name="+", db_index=False)
    enrolment = models.ForeignKey("courses.Enrolment", models.CASCADE, related_name="+")
    grades = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["viewer", "enrolment"], name="exported_once_a_viewer")]


class GradeFile(models.Model):
    """An export's file. One that a worker wrote is stored, as the web process shares no folder with it."""

    job = models.OneToOneField("ui.Job", models.CASCADE, null=True, related_name="+")
    viewer = models.ForeignKey("courses.Enrolment", models.CASCADE, related_name="+")
    name = models.TextField()
    content_type = models.CharField(max_length=100)
    content = models.BinaryField()


class PlatformColumn(models.Model):
    """The heading of an assignment's column in a learning platform's own gradebook."""

    assignment = models.ForeignKey("courses.Assignment", models.CASCADE, related_name="+", db_index=False)
    shape = models.CharField(max_length=20)
    heading = models.CharField(max_length=300)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "shape"], name="one_column_a_platform")]
