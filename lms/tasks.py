"""The sweep only rings: scores are found and sent by background workers, which mark nothing."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from lms.exports import exporting
from lms.lti import keys, launches, rosters
from lms.models import Column
from lms.scores import finding, sending
from ui import queue, sweep

__all__ = ["rosters"]  # Imported for its job step.

LOST_AFTER = timedelta(minutes=2)


@shared_task
def check_column(column_id: int) -> None:
    if column := Column.objects.select_related("link").filter(pk=column_id).first():
        finding.check_column(column)
        if column.deliveries.filter(due_at__lte=timezone.now()).exists():
            _ring_sender(column.link.platform_id)


@shared_task
def send_scores(platform_id: int) -> None:
    """After each turn it goes to the back of the last queue, so a slow platform starves nothing."""
    if sending.send_some(platform_id):
        _ring_sender(platform_id)


def _ring_sender(platform_id: int) -> None:
    if sending.claim_ring(platform_id):
        queue.send(send_scores, platform_id)


@sweep.every(3)
def ring_for_scores() -> None:
    now = timezone.now()
    due = Column.objects.filter(check_at__lte=now, link__platform__is_active=True).exclude(assignment=None)
    column_ids = list(due.order_by("check_at").values_list("pk", flat=True)[:50])
    if column_ids:
        Column.objects.filter(pk__in=column_ids).update(check_at=now + LOST_AFTER)
    for column_id in column_ids:
        queue.send(check_column, column_id)
    for platform_id in sending.platforms_owed():
        _ring_sender(platform_id)


@sweep.every(600)
def tidy() -> None:
    launches.forget_old_launches()
    keys.withdraw_old_keys()
    exporting.forget_old_exports()
