"""Random histories, driven through the use cases, against a score worked out here from the events alone."""

import math
import random
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest
from django.utils import timezone

from courses.extensions import grant_extension
from grading.gradebook.table import gradebook
from grading.hints import take_hint
from grading.marks import override_mark, withdraw_override
from grading.regrade import proposals
from grading.work import fresh_work
from tests.support.courses import make_assignment
from tests.support.grading import answer, given, open_question
from ui.errors import Refusal

PARTS = "ab"
ITEM = "id: multiples\ntitle: Multiples\ngiven: {n: {from: 11, to: 900}}\ntext: Take {{ n }}.\nparts:\n" + "".join(
    f"  - {{id: {part}, kind: number, ask: Multiply., key: 2 * n, decimals: 0, hints: [One., Two.]}}\n"
    for part in PARTS
)
START = datetime(2027, 3, 1, tzinfo=UTC)
DUE = START + timedelta(days=3)
POINTS, LIMIT, HINT, LATE, DAILY = 6, 3, 15, 10, 20


@dataclass(eq=False)
class Sent:
    at: datetime
    part: str
    multiple: int
    stored: object
    override: Fraction | None = None


@dataclass
class Terms:
    """The key of a part is a multiple of the student's n."""

    keys: dict
    weights: dict
    void: set
    at: datetime = START
    protects: bool = False
    given_back: set = field(default_factory=set)
    proposal: object = None


@dataclass
class Student:
    enrolment: object
    question: object = None
    due: datetime = DUE
    answers: list = field(default_factory=list)
    hints: list = field(default_factory=list)


def expected(student, answers, stack, last_counts):
    """The credit of each part, and the share of the question."""
    terms, free = stack[-1], set().union(*(each.given_back for each in stack))

    def worth(sent):
        credit = Fraction(sent.multiple == terms.keys[sent.part]) if sent.override is None else sent.override
        hints = [hint for hint in student.hints if hint[0] == sent.part and hint[1] < sent.at and hint not in free]
        days = math.ceil((sent.at - student.due) / timedelta(days=1))
        penalty = min(100, LATE + DAILY * days) if days > 0 else 0
        return max(0, credit - Fraction(HINT * len(hints), 100)) * Fraction(100 - penalty, 100)

    credits = {}
    for part in PARTS:
        counting = [sent for sent in answers if sent.part == part]
        if last_counts:
            spent = [sent for sent in counting if sent not in free]
            on_time = [sent for sent in spent if sent.at <= student.due]
            counting = spent[-1:] + on_time[-1:] + [sent for sent in counting if sent in free]
        credits[part] = max(map(worth, counting), default=0)
    least = 0
    for place, regrade in enumerate(stack):
        if regrade.protects:
            old, whole = expected(student, [s for s in answers if s.at < regrade.at], stack[:place], last_counts)
            credits, least = {part: max(credits[part], old[part]) for part in PARTS}, max(least, whole)
    weights = {part: weight for part, weight in terms.weights.items() if part not in terms.void}
    share = sum(credits[part] * Fraction(w, sum(weights.values())) for part, w in weights.items()) if weights else 1
    return credits, max(share, least)


class Term:
    """A class's events, done for real and noted for `expected`."""

    def __init__(self, group, regrade, seed):
        self.group, self.regrade, self.dice, self.last_counts = group, regrade, random.Random(seed), bool(seed % 2)
        self.assignment = make_assignment(
            group.course,
            ITEM,
            points=POINTS,
            scoring="last" if self.last_counts else "best",
            attempt_limit=LIMIT,
            hint_cost_percent=HINT,
            late_penalty_percent=LATE,
            daily_penalty_percent=DAILY,
            due_at=DUE,
            closes_at=DUE + timedelta(days=90),
        )
        self.students = [Student(enrolment) for enrolment in group.students]
        self.stack = [Terms(dict.fromkeys(PARTS, 2), dict.fromkeys(PARTS, 1), set())]

    def share(self, student):
        return expected(student, student.answers, self.stack, self.last_counts)[1]

    def used(self, student, part):
        return sum(s.part == part and all(s not in t.given_back for t in self.stack) for s in student.answers)

    def attempt(self, student, part):
        multiple = self.dice.choice([2, 3, 4])
        earlier = [sent.multiple for sent in student.answers if sent.part == part]
        text = {part: multiple * given(student.question)}
        if earlier[-1:] == [multiple]:
            assert not answer(student.question, **text).answers.exists()
        elif self.used(student, part) >= LIMIT:
            with pytest.raises(Refusal, match="attempts"):
                answer(student.question, **text)
        else:
            student.answers.append(Sent(timezone.now(), part, multiple, answer(student.question, **text).answers.get()))

    def hint(self, student, part):
        if (taken := sum(hint[0] == part for hint in student.hints)) < 2:
            take_hint(fresh_work(student.question.pk), part, taken + 1)
            student.hints.append((part, timezone.now()))

    def override(self, student, _):
        if sent := student.answers and self.dice.choice(student.answers):
            if sent.override is not None and self.dice.random() < 0.6:
                sent.override = None
                withdraw_override(self.group.ta.user, sent.stored)
            else:
                sent.override = Fraction(self.dice.randrange(4), 3)
                override_mark(self.group.ta.user, sent.stored, sent.override)

    def extend(self, student, _):
        student.due = DUE + timedelta(hours=self.dice.randrange(1, 120))
        grant_extension(self.assignment, self.regrade.user, enrolment=student.enrolment, due_at=student.due)

    def correct(self, student, part):
        old = self.stack[-1]
        new = Terms(dict(old.keys), dict(old.weights), set(old.void), timezone.now(), self.dice.random() < 0.6)
        what = self.dice.choice(["key", "key", "key", "points", "void"])
        if what == "key":
            new.keys[part] = self.dice.choice([k for k in (2, 3, 4) if k != old.keys[part]])
        elif what == "points":
            new.weights[part] = 4 - old.weights[part]
        else:
            new.void ^= {part}
        edit = {"key": f"{new.keys[part]} * n", "points": str(new.weights[part]), "void": part in new.void}
        for each in self.students:
            sent = [s for s in each.answers if s.part == part]
            mismarked = [s.at for s in sent if (s.multiple == old.keys[part]) != (s.multiple == new.keys[part])]
            if mismarked:
                new.given_back |= {s for s in sent if s.at >= mismarked[0]}
                new.given_back |= {hint for hint in each.hints if hint[0] == part and hint[1] > mismarked[0]}
        new.proposal = self.regrade.preview(student.question, no_score_falls=new.protects, **{part: edit})
        self.change(new.proposal, [*self.stack, new])

    def undo(self, *_):
        if proposal := self.stack[-1].proposal:
            self.change(self.regrade.settled(proposals.propose_undo(self.regrade.user, proposal)), self.stack[:-1])

    def change(self, proposal, stack):
        opened = [student for student in self.students if student.question]
        before = [self.share(student) for student in opened]
        self.stack = stack
        foreseen = {effect.question_id: (effect.before, effect.after) for effect in proposal.effects.all()}
        assert foreseen == {s.question.pk: (was, self.share(s)) for s, was in zip(opened, before, strict=True)}
        assert not proposal.no_score_falls or all(after >= was for was, after in foreseen.values())
        self.regrade.apply(proposal)

    def check(self):
        rows = gradebook(self.group.instructor, [student.enrolment for student in self.students]).rows
        for student, row in zip(self.students, rows, strict=True):
            if student.question:
                assert row.cells[0].score.points == POINTS * self.share(student)
                work = fresh_work(student.question.pk)
                assert work.score.share == self.share(student)
                assert all(work.score.part(part).attempts_used == self.used(student, part) for part in PARTS)


@pytest.fixture
def clock(monkeypatch):
    class Clock(datetime):
        time = START

        @classmethod
        def now(cls, tz=None):
            return cls.time

    monkeypatch.setattr(timezone, "datetime", Clock)
    return Clock


@pytest.mark.parametrize("seed", range(8))
def test_any_history_scores_as_the_rules_say(clock, group, regrade, seed):
    term = Term(group, regrade, seed)
    events = [term.attempt] * 9 + [term.hint, term.override, term.correct] * 3 + [term.undo] * 2 + [term.extend]
    for turn in range(40):
        clock.time += timedelta(minutes=term.dice.randrange(1, 420))
        student = term.dice.choice(term.students if turn > 10 else term.students[:1])
        student.question = student.question or open_question(term.assignment, student.enrolment)
        term.dice.choice(events)(student, term.dice.choice(PARTS))
        term.check()
