"""How long someone who waits for a mark should pause before asking again. Eager polling slows the marking itself."""

from datetime import datetime

from django.utils import timezone

from grading.models import Ticket
from ui.compiled import Compiled

SHORTEST, LONGEST = 0.4, 15.0
# By the number of tries.
_FIRST_RUNG = Compiled(
    lambda: (
        Ticket.objects.filter(tries=1, rung_at__isnull=False, leased_until=None, set_aside_at=None)
        .order_by("rung_at")
        .values_list("rung_at", flat=True)[:1]
    )
)


def pause_after(since: datetime) -> float:
    """Seconds: as long again as they have waited, so that a busy queue is asked ever less often."""
    return _bounded((timezone.now() - since).total_seconds())


def pause_for_mark(arrived_at: datetime) -> float:
    """Seconds: about as long as the workers are behind this submission, and at least half of the wait so far."""
    head = _FIRST_RUNG.first(0) or arrived_at
    return _bounded(max(arrived_at - head, (timezone.now() - arrived_at) / 2).total_seconds())


def _bounded(seconds: float) -> float:
    return min(LONGEST, max(SHORTEST, seconds))
