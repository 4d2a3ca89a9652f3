"""Grouping a part's unexplained wrong answers by what they have in common."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Literal

from grading.insight.statistics.relations import relations_among
from grading.insight.statistics.work import Attempt, PartWork

MOST_A_PART = 5
LEAST_SHARE = 0.03
WORTH_LISTING = 0.05
CLOSE = 0.02


@dataclass(frozen=True)
class Pattern:
    identity: str
    description: str
    attempts: list[Attempt]
    evidence: Literal["beyond_chance", "could_be_chance", "count"] = "count"

    @property
    def students(self) -> set[int]:
        return {attempt.student for attempt in self.attempts}


def patterns_in(part: PartWork, level: float) -> list[Pattern]:
    """The commonest first. An answer that fits several patterns goes to the commonest of them."""
    unexplained = [attempt for attempt in part.attempts if attempt.unexplained]
    least = max(2, LEAST_SHARE * len({attempt.student for attempt in unexplained}))
    left, chosen = _related(unexplained, level) + _alike(unexplained), list[Pattern]()
    while (left := [pattern for pattern in left if len(pattern.students) >= least]) and len(chosen) < MOST_A_PART:
        chosen.append(max(left, key=lambda pattern: len(pattern.students)))
        taken = set(map(id, chosen[-1].attempts))
        left = [_without(pattern, taken) for pattern in left]
    return chosen


def _without(pattern: Pattern, taken: set[int]) -> Pattern:
    rest = [attempt for attempt in pattern.attempts if id(attempt) not in taken]
    # A relation that stood out mostly by the answers that another has taken has shown nothing of its own.
    is_echo = pattern.evidence != "count" and 2 * len(rest) < len(pattern.attempts)
    return replace(pattern, attempts=[] if is_echo else rest)


def _related(attempts: list[Attempt], level: float) -> list[Pattern]:
    numeric = [(a, a.unexplained.numbers) for a in attempts if a.unexplained and a.unexplained.numbers]
    if len(numeric) < 2:
        return []
    return [
        Pattern(
            relation.description,
            relation.description,
            [numeric[at][0] for at in relation.answers],
            "beyond_chance" if relation.p_value <= level else "could_be_chance",
        )
        for relation in relations_among([numbers for _, numbers in numeric], [a.student for a, _ in numeric])
        if relation.p_value <= WORTH_LISTING
    ]


def _alike(attempts: list[Attempt]) -> list[Pattern]:
    groups: dict[tuple[str, str], list[Attempt]] = defaultdict(list)
    for attempt in attempts:
        answer = attempt.unexplained
        assert answer is not None
        if answer.relation:
            groups[answer.relation, answer.relation].append(attempt)
        groups[f"={answer.identity}", "The same answer"].append(attempt)
        if (numbers := answer.numbers) and abs(numbers.value - numbers.key) <= CLOSE * abs(numbers.key):
            groups["close", f"Within {CLOSE:.0%} of the key, as from rounding"].append(attempt)
    return [Pattern(identity, description, group) for (identity, description), group in groups.items()]
