"""What is found in one assignment's work, as it is stored."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, Literal

from pydantic import BeforeValidator, PlainSerializer

from grading.insight.values import Value

# A set of students, as one bit for each place in the class list. Unions over a whole course then cost nothing.
Students = Annotated[
    int, BeforeValidator(lambda bits: int(bits, 16) if isinstance(bits, str) else bits), PlainSerializer(hex)
]


def student_set(places: Iterable[int]) -> int:
    return sum(1 << place for place in set(places))


class Estimate(Value):
    value: float
    low: float
    high: float


class PartPlace(Value):
    """`item` is the id of the assignment's item."""

    item: int
    title: str
    part: str


class PartFinding(PartPlace):
    """First attempts at a part. `right` is the share with full credit. Intervals are 95%."""

    kind: str
    is_void: bool
    students: int
    mean_credit: float | None
    right: Estimate | None
    discrimination: Estimate | None
    miskeyed: str
    """Why the part looks miskeyed. Empty if it does not."""


class WrongAnswerPattern(PartPlace):
    """Wrong answers that no named mistake explains and that have something in common."""

    id: str
    description: str
    example: str
    example_key: str
    students: int
    out_of: int
    evidence: Literal["beyond_chance", "could_be_chance", "count"]


class FairnessComparison(Value):
    """`difference` is the first group's credit less the second's, for students of equal strength.

    Its interval allows for every comparison made in the course. `part` is empty for a whole question.
    """

    kind: Literal["given", "pool"]
    given: str
    item: int
    title: str
    part: str
    group: str
    others: str
    students: int
    other_students: int
    credit: float
    other_credit: float
    difference: Estimate
    p_value: float
    flagged: bool


class StudentEffectModel(Value):
    formula: str
    students: int
    rows: int
    student_sd: float
    residual_sd: float


class FairnessFinding(Value):
    """`model` is null where no student effect can be estimated, as with one question."""

    model: StudentEffectModel | None
    tests: int
    comparisons: list[FairnessComparison]


class Sightings(Value):
    """One mistake in one part. `still` are the students whose latest answer has it."""

    title: str
    students: Students
    still: Students
    by_day: dict[date, int]


class PartMistakes(PartPlace):
    skills: tuple[str, ...]
    students: Students
    answers_by_day: dict[date, int]
    mistaken_answers: int
    mistakes: dict[str, Sightings]


class Findings(Value):
    students: int
    parts: list[PartFinding]
    patterns: list[WrongAnswerPattern]
    pattern_students: dict[str, Students]
    fairness: FairnessFinding
    mistakes: list[PartMistakes]

    @property
    def miskeyed(self) -> list[PartFinding]:
        return [part for part in self.parts if part.miskeyed]

    @property
    def shared_answers(self) -> list[WrongAnswerPattern]:
        return [pattern for pattern in self.patterns if pattern.evidence == "beyond_chance"]

    @property
    def unfair(self) -> list[FairnessComparison]:
        """For each pool item and given that is flagged, its clearest comparison."""
        flagged = sorted((one for one in self.fairness.comparisons if one.flagged), key=lambda one: -one.p_value)
        return sorted({(one.item, one.given): one for one in flagged}.values(), key=lambda one: one.item)
