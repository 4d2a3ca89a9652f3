"""All that is found in one assignment's work."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from grading.insight import intervals
from grading.insight.findings import Findings, PartFinding, PartMistakes, Sightings, WrongAnswerPattern, student_set
from grading.insight.statistics.credits import first_credit
from grading.insight.statistics.difficulty import discrimination, strengths, why_miskeyed
from grading.insight.statistics.fairness import fairness_of
from grading.insight.statistics.patterns import Pattern, patterns_in
from grading.insight.statistics.work import Attempt, PartWork, QuestionWork
from mixed_models.data import Floats

# The chance of a false flag anywhere in a course. They add up to 5%, and each is shared among its tests (Bonferroni).
UNFAIR, MISKEYED, RELATED = 0.03, 0.01, 0.01


def analyse(questions: Sequence[QuestionWork], size: int, assignments: int = 1) -> Findings:
    """`size` is the length of the class list, and `assignments` how many in the course are analysed like this."""
    places = [(question, part) for question in questions for part in question.parts]
    tests = assignments * max(sum(bool(part.attempts) for _, part in places), 1)
    strength = strengths(questions, size)
    parts, patterns, students = [], [], {}
    for question, part in places:
        found = patterns_in(part, RELATED / tests)
        parts.append(_part_finding(question, part, strength[question.id, part.id], found, MISKEYED / tests))
        for pattern in found:
            patterns.append(_described(question, part, pattern))
            students[patterns[-1].id] = student_set(pattern.students)
    return Findings(
        students=len({student for _, part in places for student in part.first}),
        parts=parts,
        patterns=sorted(patterns, key=lambda pattern: -pattern.students),
        pattern_students=students,
        fairness=fairness_of(questions, size, UNFAIR / assignments),
        mistakes=[_mistakes_in(question, part) for question, part in places if part.attempts],
    )


def _part_finding(
    question: QuestionWork, part: PartWork, strength: Floats, patterns: Sequence[Pattern], level: float
) -> PartFinding:
    credit, count = first_credit(part, strength.size), len(part.first)
    return PartFinding(
        item=question.id,
        title=question.title,
        part=part.id,
        kind=part.kind,
        is_void=part.is_void,
        students=count,
        mean_credit=float(np.nanmean(credit)) if count else None,
        right=intervals.share(int((credit == 1).sum()), count) if count else None,
        discrimination=discrimination(credit, strength),
        miskeyed=why_miskeyed(part, strength, patterns, level),
    )


def _described(question: QuestionWork, part: PartWork, pattern: Pattern) -> WrongAnswerPattern:
    example = pattern.attempts[0].unexplained
    assert example is not None
    return WrongAnswerPattern(
        item=question.id,
        title=question.title,
        part=part.id,
        id=hashlib.blake2b(f"{question.id} {part.id} {pattern.identity}".encode(), digest_size=8).hexdigest(),
        description=pattern.description,
        example=example.shown,
        example_key=example.key_shown,
        students=len(pattern.students),
        out_of=len(part.first),
        evidence=pattern.evidence,
    )


def _mistakes_in(question: QuestionWork, part: PartWork) -> PartMistakes:
    latest = {attempt.student: attempt for attempt in part.attempts}
    made: dict[str, list[Attempt]] = defaultdict(list, {name: [] for name in part.mistakes})
    for attempt in part.attempts:
        for name in attempt.mistakes:
            made[name].append(attempt)
    return PartMistakes(
        item=question.id,
        title=question.title,
        part=part.id,
        skills=question.skills,
        students=student_set(latest),
        answers_by_day=Counter(attempt.day for attempt in part.attempts),
        mistaken_answers=sum(bool(attempt.mistakes) for attempt in part.attempts),
        mistakes={
            name: Sightings(
                title=part.mistakes.get(name, name),
                students=student_set(attempt.student for attempt in attempts),
                still=student_set(attempt.student for attempt in attempts if latest[attempt.student] is attempt),
                by_day=Counter(attempt.day for attempt in attempts),
            )
            for name, attempts in made.items()
        },
    )
