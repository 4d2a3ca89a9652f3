"""Times as a course's wall clock shows them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import dateformat

from ui.errors import Refusal

YEARS = range(2000, 2200)


def in_words(when: datetime, zone: ZoneInfo) -> str:
    local = when.astimezone(zone)
    return f"{dateformat.format(local, 'D j M Y, H:i')} {local.tzname()}"


def shifted(when: datetime | None, days: int, old_zone: ZoneInfo, new_zone: ZoneInfo) -> datetime | None:
    """The same time on the wall clock, some days on. Where clocks skip or repeat it, the later instant is taken."""
    if when is None:
        return None
    wall = (when.astimezone(old_zone) + timedelta(days=days)).replace(tzinfo=new_zone)
    return max(wall.replace(fold=fold).astimezone(UTC) for fold in (0, 1))


def instant(typed: datetime, zone: ZoneInfo) -> datetime:
    """A typed time as an instant in UTC. One with no offset is on the zone's wall clock, and must occur there once."""
    if typed.year not in YEARS:
        raise Refusal(f"Check the year: times must fall between {YEARS[0]} and {YEARS[-1]}.")
    if typed.tzinfo:
        return typed.astimezone(UTC)
    first, second = (typed.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first == second:
        return first
    what = "happens twice, as the clocks go back" if first < second else "does not exist, as the clocks go forward"
    raise Refusal(f"In {zone.key}, {dateformat.format(typed, 'H:i')} on {typed:%Y-%m-%d} {what}. Choose another time.")
