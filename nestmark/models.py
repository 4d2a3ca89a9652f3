from django.db import models


class Tally(models.Model):
    """One running total behind /metrics, to which the web processes of every host add."""

    series = models.CharField(primary_key=True, max_length=200)
    total = models.BigIntegerField()
