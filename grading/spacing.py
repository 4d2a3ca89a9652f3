"""When a skill is due for review: at growing intervals while it goes well, and soon after a mistake."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

AFTER_A_MISTAKE = timedelta(minutes=10)
INTERVALS = tuple(timedelta(days=days) for days in (1, 3, 7, 16, 35, 75))


@dataclass(frozen=True, order=True)
class Trial:
    """One question's evidence about a skill."""

    at: datetime
    went_well: bool


@dataclass(frozen=True)
class Schedule:
    due_at: datetime
    streak: int
    """Reviews in a row that went well."""


def schedule(trials: Iterable[Trial]) -> Schedule | None:
    """A success lengthens the interval only once the skill is due, so that cramming is not taken for remembering."""
    state = None
    for trial in sorted(trials):
        if not trial.went_well:
            state = Schedule(trial.at + AFTER_A_MISTAKE, 0)
        elif state is None or state.streak == 0 or trial.at >= state.due_at:
            streak = state.streak if state else 0
            state = Schedule(trial.at + INTERVALS[min(streak, len(INTERVALS) - 1)], streak + 1)
    return state
