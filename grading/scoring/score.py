"""The score of one question, from its history and its assignment's rules. Nothing else decides a score."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from grading.scoring.history import NOT_JUDGED, Attempt, Change, Hint, History, Judgement, in_force

NONE, ALL = Fraction(0), Fraction(1)


@dataclass(frozen=True, slots=True)
class Rules:
    last_counts: bool = False
    hint_cost: Fraction = NONE
    due_at: datetime | None = None
    penalty: Callable[[datetime], Fraction] = lambda _: NONE
    """The share taken off work that arrives at a time past `due_at`."""

    def is_late(self, attempt: Attempt) -> bool:
        return self.due_at is not None and attempt.arrived_at > self.due_at

    def worth(self, attempt: Attempt, credit: Fraction, hints: Iterable[Hint]) -> Fraction:
        """Each hint taken before the answer costs a share of the part. Lateness takes a share of what is left."""
        if hints and (taken := sum(h.part == attempt.part and h.taken_at <= attempt.arrived_at for h in hints)):
            credit = max(NONE, credit - taken * self.hint_cost)
        return credit * (1 - self.penalty(attempt.arrived_at)) if self.is_late(attempt) else credit


class PartScore(NamedTuple):
    credit: Fraction = NONE
    """Of the part, after hints and lateness."""
    answer_id: int | None = None
    """The answer that counts."""
    is_right: bool = False
    late: bool = False
    attempts_used: int = 0
    awaiting: bool = False


class QuestionScore(NamedTuple):
    share: Fraction
    """Of the question's points, from 0 to 1."""
    parts: Mapping[str, PartScore]
    """The parts that have been answered, void or not."""
    started: bool
    awaiting: bool
    late: bool

    def part(self, part_id: str) -> PartScore:
        return self.parts.get(part_id, PartScore())


def score_question(history: History, rules: Rules) -> QuestionScore:
    """Where a regrade lets no score fall, each part and the whole keep what the answers before it had earned."""
    before: dict[int, QuestionScore] = {}
    for count, change in enumerate(history.changes):
        earlier = [attempt for attempt in history.attempts if attempt.arrived_at <= change.at]
        before[change.id] = _score(history, earlier, history.changes[:count], before, rules)
    return _score(history, history.attempts, history.changes, before, rules)


def costly_hints(history: History, changes: Iterable[Change]) -> list[Hint]:
    free = {hint for change in changes for hint in change.hints_back}
    return [hint for hint in history.hints if hint.id not in free]


def _score(
    history: History,
    attempts: Sequence[Attempt],
    all_changes: Sequence[Change],
    before: Mapping[int, QuestionScore],
    rules: Rules,
) -> QuestionScore:
    changes = in_force(all_changes)
    weights = all_changes[-1].weights if all_changes else history.first_weights
    hints = costly_hints(history, changes.values())
    given_back = {answer for change in changes.values() for answer in change.attempts_back}
    by_part: dict[str, list[tuple[Attempt, Judgement | None]]] = {}
    for attempt in attempts:
        by_part.setdefault(attempt.part, []).append((attempt, attempt.standing(changes)))
    parts = {part: _score_part(answers, hints, given_back, rules) for part, answers in by_part.items()}

    floors = [before[change.id] for change in changes.values() if change.no_score_falls]
    for floor in floors:
        for part, old in floor.parts.items():
            if old.credit > parts[part].credit:
                parts[part] = parts[part]._replace(credit=old.credit, answer_id=old.answer_id, late=old.late)

    counted = [(weights[part], score) for part, score in parts.items() if part in weights]
    share = _weighted_sum(counted) if weights else ALL
    return QuestionScore(
        share=max([share, *(floor.share for floor in floors)]),
        parts=parts,
        started=bool(parts),
        awaiting=any(score.awaiting for _, score in counted),
        late=any(score.late for _, score in counted),
    )


def _weighted_sum(counted: Iterable[tuple[Fraction, PartScore]]) -> Fraction:
    """In whole numbers, reduced once: a gradebook does this tens of thousands of times."""
    top, bottom = 0, 1
    for weight, score in counted:
        below = weight.denominator * score.credit.denominator
        top, bottom = top * below + weight.numerator * score.credit.numerator * bottom, bottom * below
    return Fraction(top, bottom)


def _score_part(
    answers: Sequence[tuple[Attempt, Judgement | None]], hints: Sequence[Hint], given_back: set[int], rules: Rules
) -> PartScore:
    used, queued = 0, False
    marked: list[tuple[Attempt, Judgement]] = []
    # A newer answer stands in for one that awaits a person, but late work never stands in for work on time.
    awaits_person = {False: False, True: False}
    for attempt, mark in answers:
        if mark is None or mark.outcome not in NOT_JUDGED:
            used += not attempt.is_repeat and attempt.id not in given_back
        if mark is None or mark.outcome == "error":
            queued = True
        elif mark.needs_person or mark.outcome != "invalid":
            awaits_person[rules.is_late(attempt)] = mark.needs_person
            if not mark.needs_person:
                marked.append((attempt, mark))
    awaiting = queued or awaits_person[False] or awaits_person[True]

    if rules.last_counts:
        on_time = [pair for pair in marked if not rules.is_late(pair[0])]
        marked = _last(on_time, given_back) + _last(marked, given_back)
    if not marked:
        return PartScore(attempts_used=used, awaiting=awaiting)
    worths = [rules.worth(attempt, mark.credit, hints) for attempt, mark in marked]
    best = max(range(len(worths)), key=worths.__getitem__)
    attempt = marked[best][0]
    is_right = any(mark.outcome == "correct" for _, mark in marked)
    return PartScore(worths[best], attempt.id, is_right, rules.is_late(attempt), used, awaiting)


def _last(marked: Sequence[tuple[Attempt, Judgement]], given_back: set[int]) -> list[tuple[Attempt, Judgement]]:
    """The last attempt, and the answers that count only if they help: repeats of it, and those given back."""
    spent = (n for n, (attempt, _) in enumerate(marked) if not attempt.is_repeat and attempt.id not in given_back)
    last = max(spent, default=0)
    return [pair for n, pair in enumerate(marked) if n >= last or pair[0].id in given_back]
