import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone


class AddedOnly(models.Model):
    """A row that is written once, as marks and students' pages rest on it."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"A stored {self._meta.verbose_name} never changes: add another.")
        super().save(*args, **kwargs)


class Job(models.Model):
    """Long work, cut into units that workers take one at a time."""

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=80)
    title = models.TextField()
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    payload = models.JSONField(default=dict)
    result = models.JSONField(null=True)
    next_url = models.TextField(blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING, db_index=True)
    message = models.TextField(blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField()
    started_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("ui:job", args=[self.pk])

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(self.units.exclude(note="").order_by("pk").values_list("note", flat=True)))


class JobUnit(models.Model):
    job = models.ForeignKey(Job, on_delete=models.CASCADE, related_name="units")
    work = models.JSONField(null=True)
    is_done = models.BooleanField(default=False)
    note = models.TextField(blank=True)
    tries = models.PositiveSmallIntegerField(default=0)
    leased_until = models.DateTimeField(default=timezone.now)


class Counter(models.Model):
    """How often something happened in one window of time."""

    key = models.CharField(primary_key=True, max_length=64)
    hits = models.PositiveIntegerField()
    ends = models.BigIntegerField()
