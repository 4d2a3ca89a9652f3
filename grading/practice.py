"""Practice without end: fresh variants of items that the student has met, and a queue of skills to review."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from courses.allocation import practice_scope
from courses.models import Allocation, AssignmentItem, Enrolment, Kind
from courses.release import may_see_questions, released_to
from grading.models import Outcome, Question
from grading.overview import Standing, standings
from grading.questions import latest_regrades, questions_for
from grading.scoring.history import NOT_JUDGED, Attempt, Judgement
from grading.spacing import Schedule, Trial, schedule
from grading.visibility import sight_of
from grading.work import Work, work_on_many
from question_bank.models import ItemVersion, StoredVariant
from question_bank.skills import title_of
from question_bank.store.variants import Assigned, NoneToSpare, add_key_revision, assign_variants, namesakes
from ui import throttle
from ui.errors import Refusal, TooMany

A_MINUTE = 20


@dataclass(frozen=True)
class Skill:
    name: str
    items: list[AssignmentItem]
    """The one that the student has gone longest without comes first."""
    schedule: Schedule | None
    is_due: bool

    @property
    def title(self) -> str:
        return title_of(self.name)


@dataclass(frozen=True)
class Practice:
    """What one student can practise in one course."""

    items: list[AssignmentItem]
    skills: list[Skill]
    works: list[Work]
    """Their extra practice so far, newest first."""
    is_paused: bool
    """They are sitting an exam."""

    @property
    def due(self) -> list[Skill]:
        return [skill for skill in self.skills if skill.is_due]

    @property
    def question_ids(self) -> list[int]:
        return [work.question.pk for work in self.works]


def practice_for(enrolment: Enrolment, assignments: list[Standing] | None = None) -> Practice:
    now = timezone.now()
    assignments = standings([enrolment]) if assignments is None else assignments
    if any(standing.is_running_exam for standing in assignments):
        return Practice([], [], [], is_paused=True)
    items = _open_to_practice(enrolment, assignments)
    extra = work_on_many(Question.objects.filter(enrolment=enrolment, allocation=None), {}, now)
    works = [work for standing in assignments for work in standing.works] + extra
    newest_first = sorted(extra, key=lambda work: -work.question.pk)
    return Practice(items, _skills(items, works, now), newest_first, is_paused=False)


def practise(enrolment: Enrolment, *, item_id: int | None = None, skill: str = "") -> Question:
    """A new question on an item or a skill; with neither, on the skill that is due soonest."""
    practice = practice_for(enrolment)
    if practice.is_paused:
        raise Refusal("Practice is paused while you are sitting an exam.")
    if item_id is not None:
        versions = AssignmentItem.objects.filter(pk=item_id).values_list("version__item", flat=True)
        choices = [item for item in practice.items if item.version.item_id in versions]
    else:
        choices = [known.items[0] for known in practice.skills if skill in ("", known.name)]
    if not choices:
        raise Refusal("That is not open for practice. Practice assignments are, and so is work with its solutions out.")
    if not throttle.allow(f"practise:{enrolment.user_id}", A_MINUTE, 60):
        raise TooMany(f"You can start at most {A_MINUTE} practice questions a minute.")
    item = choices[0]
    # Practising from an assignment is beginning it, after which it stays published.
    questions_for(item.assignment, enrolment)
    assigned = _fresh_variant(enrolment, item.version)
    version, revision_id = item.version, assigned.revision_id
    if regrade := latest_regrades([item]).get(item.pk):
        version = regrade.version
        revision_id = add_key_revision(StoredVariant.objects.get(pk=assigned.variant_id), version).pk
    question, _ = Question.objects.get_or_create(
        enrolment=enrolment,
        variant_id=assigned.variant_id,
        defaults={
            "assignment_id": item.assignment_id,
            "assignment_item": item,
            "version": version,
            "revision_id": revision_id,
        },
    )
    return question


def _fresh_variant(enrolment: Enrolment, version: ItemVersion) -> Assigned:
    """Never the student's own graded variant, nor a classmate's unless the class has used them all."""
    graded = Allocation.objects.filter(
        variant__item__in=namesakes(version.item_id), enrolment__course=enrolment.course_id
    ).exclude(assignment_item__assignment__kind=Kind.PRACTICE)
    rows = list(graded.values_list("variant__fingerprint", "enrolment", "variant__repeat"))
    scope, holder = practice_scope(enrolment.pk), str(enrolment.questions.filter(allocation=None).count())
    if not any(repeat for _, _, repeat in rows):
        with suppress(NoneToSpare):
            return assign_variants(version, scope, [holder], avoid={holder: {row[0] for row in rows}})[holder]
    own = {fingerprint for fingerprint, whose, _ in rows if whose == enrolment.pk}
    return assign_variants(version, scope, [holder], avoid={holder: own})[holder]


def _open_to_practice(enrolment: Enrolment, assignments: list[Standing]) -> list[AssignmentItem]:
    """Practice shows solutions, so a graded item joins it only when the student may see its solution."""
    whole, released, finished = [], [], []
    for standing in assignments:
        assignment, window = standing.assignment, standing.window
        if not may_see_questions(assignment, window, standing.now):
            continue
        out = released_to(assignment, window, standing.now)
        if not assignment.is_graded and out.solutions_when_finished:
            whole.append(assignment.pk)
        elif out.solutions:
            released.append(assignment.pk)
        else:
            finished += [work.question.assignment_item_id for work in standing.works if sight_of(work).solution]
    allocated = Allocation.objects.filter(enrolment=enrolment, assignment_item__assignment__in=released)
    items = AssignmentItem.objects.filter(
        Q(assignment__in=whole) | Q(pk__in=allocated.values("assignment_item")) | Q(pk__in=finished)
    ).select_related("version")
    in_order = items.defer("version__source", "version__catalogue").order_by("assignment_id", "position")
    return list({item.version.item_id: item for item in in_order}.values())


def _skills(items: list[AssignmentItem], works: list[Work], now: datetime) -> list[Skill]:
    """Those due come first, then those never tried, then the rest by when they will be due."""
    drawn_from = {work.question.assignment_item.version_id for work in works}
    versions = ItemVersion.objects.filter(pk__in=drawn_from).values_list("id", "item", "skills")
    about = {pk: (item_id, skills) for pk, item_id, skills in versions}
    trials, last_met = defaultdict(list), dict[int, int]()
    for work in works:
        item_id, names = about[work.question.assignment_item.version_id]
        last_met[item_id] = max(last_met.get(item_id, 0), work.question.pk)
        if sight_of(work).marks and (trial := _trial(work)):
            for name in names:
                trials[name].append(trial)
    by_skill = defaultdict(list)
    for item in sorted(items, key=lambda item: last_met.get(item.version.item_id, 0)):
        for name in item.version.skills:
            by_skill[name].append(item)
    skills = []
    for name, own in by_skill.items():
        when = schedule(trials[name])
        skills.append(Skill(name, own, when, is_due=when is not None and when.due_at <= now))
    return sorted(skills, key=lambda skill: (skill.schedule.due_at if skill.schedule else now, skill.name))


def _trial(work: Work) -> Trial | None:
    """A question went well if every part was right first time, with no hint. None while that is still open."""
    first: dict[str, tuple[Attempt, Judgement]] = {}
    for attempt, mark in work.history.standing():
        if attempt.part in work.history.weights and mark and mark.outcome not in NOT_JUDGED:
            first.setdefault(attempt.part, (attempt, mark))
    slips = [a.arrived_at for a, mark in first.values() if mark.outcome in (Outcome.WRONG, Outcome.PARTIAL)]
    slips += [hint.taken_at for hint in work.history.hints]
    is_whole = bool(first) and len(first) == len(work.history.weights)
    done_at = max(attempt.arrived_at for attempt, _ in first.values()) if is_whole else None
    if (gave_up_at := work.question.gave_up_at) and (done_at is None or gave_up_at < done_at):
        slips.append(gave_up_at)
    if slips:
        return Trial(min(slips), went_well=False)
    return Trial(done_at, went_well=True) if done_at else None
