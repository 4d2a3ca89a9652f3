"""How long someone who waits for a mark should pause before asking again. Eager polling slows the marking itself."""

from datetime import datetime

from django.utils import timezone

from ui.compiled import execute

SHORTEST, LONGEST = 0.4, 15.0
USUAL_JOB = 0.1  # seconds
AHEAD_AND_IN_HAND = """
    SELECT COUNT(*) FILTER (WHERE submission_id <= %s), COUNT(leased_until) FROM grading_ticket
    WHERE rung_at IS NOT NULL AND set_aside_at IS NULL AND problem = ''
"""


def pause_after(since: datetime) -> float:
    """Seconds: as long again as they have waited, so that a busy queue is asked ever less often."""
    return _bounded((timezone.now() - since).total_seconds())


def pause_for_mark(submission_id: int, arrived_at: datetime) -> float:
    """Seconds: until the workers should be through the queue ahead, and at least half of the wait so far."""
    [(ahead, workers)] = execute(AHEAD_AND_IN_HAND, submission_id)
    return _bounded(max(USUAL_JOB * ahead / max(1, workers), (timezone.now() - arrived_at).total_seconds() / 2))


def _bounded(seconds: float) -> float:
    return min(LONGEST, max(SHORTEST, seconds))
