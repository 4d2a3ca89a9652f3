"""One question's record as plain values: all that its score depends on, besides the assignment's rules."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

Weights = Mapping[str, Fraction]
"""Each part's share of its question. They sum to 1, and a void part has none."""

NOT_JUDGED = frozenset({"invalid", "error"})


def weights_of(points: Mapping[str, Fraction], voided: Collection[str] = ()) -> Weights:
    kept = {part: value for part, value in points.items() if part not in voided}
    total = sum(kept.values())
    return {part: value / total for part, value in kept.items()} if total else {}


class Judgement(NamedTuple):
    """A mark, as far as scores go."""

    id: int
    outcome: str
    credit: Fraction
    by_person: bool = False
    needs_person: bool = False
    change_id: int | None = None


class Attempt(NamedTuple):
    """An answer, with its marks from the oldest on."""

    id: int
    part: str
    arrived_at: datetime
    is_repeat: bool
    marks: list[Judgement]

    def standing(self, changes: Collection[int] = ()) -> Judgement | None:
        """The latest person's mark, unless it was withdrawn; or else the machine's latest under these changes."""
        machine = person = None
        for mark in self.marks:
            if mark.by_person:
                person = None if mark.outcome == "withdrawn" else mark
            elif mark.change_id is None or mark.change_id in changes:
                machine = mark
        return person or machine


class Hint(NamedTuple):
    id: int
    part: str
    taken_at: datetime


@dataclass(frozen=True, slots=True)
class Change:
    """A regrade, as applied to this question."""

    id: int
    at: datetime
    weights: Weights
    no_score_falls: bool = True
    attempts_back: Collection[int] = ()
    hints_back: Collection[int] = ()
    undoes: int | None = None


def in_force(changes: Sequence[Change]) -> dict[int, Change]:
    """The changes that have not been undone, by id, from the oldest on."""
    undone = {change.undoes for change in changes}
    return {change.id: change for change in changes if change.id not in undone}


@dataclass(slots=True)
class History:
    first_weights: Weights
    attempts: list[Attempt] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

    @property
    def weights(self) -> Weights:
        return self.changes[-1].weights if self.changes else self.first_weights

    def standing(self) -> list[tuple[Attempt, Judgement | None]]:
        """Each answer with its mark in force, which is None while it is queued."""
        changes = in_force(self.changes)
        return [(attempt, attempt.standing(changes)) for attempt in self.attempts]

    def after(self, change: Change, marks: Mapping[int, Judgement]) -> History:
        """The record as it would be with a change and its new marks, by answer id. For previews of a regrade."""
        attempts = [
            attempt._replace(marks=[*attempt.marks, marks[attempt.id]._replace(change_id=change.id)])
            if attempt.id in marks
            else attempt
            for attempt in self.attempts
        ]
        return replace(self, attempts=attempts, changes=[*self.changes, change])
