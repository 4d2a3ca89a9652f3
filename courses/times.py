"""Times as a course's wall clock shows them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import dateformat


def in_words(when: datetime, zone: ZoneInfo) -> str:
    local = when.astimezone(zone)
    return f"{dateformat.format(local, 'D j M Y, H:i')} {local.tzname()}"


def shifted(when: datetime | None, days: int, old_zone: ZoneInfo, new_zone: ZoneInfo) -> datetime | None:
    """The same time on the wall clock, some days on. Where clocks skip or repeat it, the later instant is taken."""
    if when is None:
        return None
    wall = (when.astimezone(old_zone) + timedelta(days=days)).replace(tzinfo=new_zone)
    return max(wall.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
