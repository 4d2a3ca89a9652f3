"""How long someone who waits for a mark should pause before asking again. Eager polling slows the marking itself."""

from datetime import datetime

from django.utils import timezone

SHORTEST, LONGEST = 0.4, 15.0


def pause_after(since: datetime) -> float:
    """Seconds: as long again as they have waited, so that a busy queue is asked ever less often."""
    return min(LONGEST, max(SHORTEST, (timezone.now() - since).total_seconds()))
