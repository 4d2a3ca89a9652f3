"""Rate limits, counted in the database so that every process shares them and they hold while Redis is down."""

import hashlib
import time

from ui import sweep
from ui.compiled import execute
from ui.models import Counter

COUNT_ONE = """
    INSERT INTO ui_counter ("key", hits, ends) VALUES (%s, 1, %s)
    ON CONFLICT ("key") DO UPDATE SET
        hits = CASE WHEN ui_counter.ends <= %s THEN 1 ELSE ui_counter.hits + 1 END,
        ends = CASE WHEN ui_counter.ends <= %s THEN excluded.ends ELSE ui_counter.ends END
    RETURNING hits
"""


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def allow(key: str, limit: int, seconds: int) -> bool:
    """Count one more, and say whether that is within the limit for a window that opened with the first."""
    now = int(time.time())
    [(hits,)] = execute(COUNT_ONE, _digest(key), now + seconds, now, now)
    return bool(hits <= limit)


def forgive(key: str) -> None:
    Counter.objects.filter(key=_digest(key)).delete()


@sweep.every(3600)
def drop_old_counters() -> None:
    Counter.objects.filter(ends__lt=time.time()).delete()
