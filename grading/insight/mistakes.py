"""The named mistakes of a class, added up over assignments: by mistake, by skill and over time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import reduce
from operator import or_
from typing import Literal

from grading.insight import intervals
from grading.insight.findings import Estimate, Findings, PartMistakes
from grading.insight.values import Value

MOST_DAYS = 21
MOST_WEEKS = 53


class MistakePeriod(Value):
    """`out_of` counts the marked answers to parts that can show the mistake."""

    start: date
    answers: int
    out_of: int


class MistakeTally(Value):
    """`out_of` students answered a part that can show it. For `still` of them, a part's latest answer has it."""

    name: str
    title: str
    students: int
    out_of: int
    share: Estimate
    still: int
    over_time: list[MistakePeriod]


class SkillTally(Value):
    """The share of a skill's marked answers that have a named mistake, and its mistakes, commonest first."""

    skill: str
    students: int
    answers: int
    out_of: int
    mistakes: list[str]


class ClassMistakes(Value):
    period: Literal["day", "week"]
    mistakes: list[MistakeTally]
    skills: list[SkillTally]


def parts_of(findings: Iterable[Findings], skill: str = "") -> list[PartMistakes]:
    return [part for found in findings for part in found.mistakes if not skill or skill in part.skills]


def tally(parts: Sequence[PartMistakes]) -> ClassMistakes:
    period, starts = _periods({day for part in parts for day in part.answers_by_day})
    by_name, by_skill = defaultdict(list), defaultdict(list)
    for part in parts:
        for name in part.mistakes:
            by_name[name].append(part)
        for skill in part.skills:
            by_skill[skill].append(part)
    mistakes = [_mistake(name, where, period, starts) for name, where in by_name.items()]
    return ClassMistakes(
        period=period,
        mistakes=sorted((one for one in mistakes if one.students), key=lambda one: (-one.students, one.name)),
        skills=[_skill(skill, where) for skill, where in sorted(by_skill.items())],
    )


def _size(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0).bit_count()


def _start(day: date, period: str) -> date:
    return day if period == "day" else day - timedelta(day.weekday())


def _periods(days: set[date]) -> tuple[Literal["day", "week"], list[date]]:
    if not days:
        return "day", []
    if (max(days) - min(days)).days < MOST_DAYS:
        return "day", [min(days) + timedelta(n) for n in range((max(days) - min(days)).days + 1)]
    first, last = _start(min(days), "week"), _start(max(days), "week")
    return "week", [last - timedelta(weeks=n) for n in reversed(range(min((last - first).days // 7 + 1, MOST_WEEKS)))]


def _mistake(name: str, parts: Sequence[PartMistakes], period: str, starts: list[date]) -> MistakeTally:
    made, marked = Counter[date](), Counter[date]()
    for part in parts:
        for day, count in part.answers_by_day.items():
            start = _start(day, period)
            marked[start] += count
            made[start] += part.mistakes[name].by_day.get(day, 0)
    students, out_of = _size(part.mistakes[name].students for part in parts), _size(part.students for part in parts)
    return MistakeTally(
        name=name,
        title=parts[0].mistakes[name].title,
        students=students,
        out_of=out_of,
        share=intervals.share(students, out_of),
        still=_size(part.mistakes[name].still for part in parts),
        over_time=[MistakePeriod(start=start, answers=made[start], out_of=marked[start]) for start in starts],
    )


def _skill(skill: str, parts: Sequence[PartMistakes]) -> SkillTally:
    students: dict[str, int] = defaultdict(int)
    for part in parts:
        for name, seen in part.mistakes.items():
            students[name] |= seen.students
    return SkillTally(
        skill=skill,
        students=_size(students.values()),
        answers=sum(part.mistaken_answers for part in parts),
        out_of=sum(sum(part.answers_by_day.values()) for part in parts),
        mistakes=sorted(filter(students.get, students), key=lambda name: (-students[name].bit_count(), name)),
    )
