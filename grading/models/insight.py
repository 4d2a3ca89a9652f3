"""Class insight, as last worked out. Deleting it loses nothing."""

from django.db import models


class InsightReport(models.Model):
    assignment = models.ForeignKey("courses.Assignment", models.CASCADE, related_name="+", db_index=False)
    audience = models.CharField(max_length=32, help_text="A digest of a TA's sections. Empty for the whole class.")
    class_list = models.CharField(max_length=32, help_text="A digest of the students whose work was read.")
    stamp = models.CharField(max_length=100, help_text="Changes whenever their work does.")
    findings = models.TextField(help_text="JSON text.")
    made_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "audience"], name="one_report_an_audience")]
