"""A proposal as the instructor reads it: what it changes in the item, and for whom."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.db.models import Count, Q, QuerySet, Sum

from courses.models import Assignment, Role
from grading.models import Effect, Proposal
from grading.regrade.editing import written
from grading.regrade.proposals import State, Terms, state_of, terms_after, undoable
from grading.scoring.loading import version_weights
from question_bank.store.versions import DiffLine, compare

CONCERNED = ~Q(direction=0, kept=False, answers_changed=0, hints_back=0, problem="")


@dataclass(frozen=True)
class PartChange:
    id: str
    before: Fraction | None
    """The part's points in the assignment, or None if it is void."""
    after: Fraction | None


@dataclass
class Report:
    proposal: Proposal

    @cached_property
    def state(self) -> State:
        return state_of(self.proposal)

    @property
    def can_undo(self) -> bool:
        is_over = self.state in (State.APPLIED, State.UNFINISHED)
        return is_over and self.proposal.regrade == undoable(self.proposal.assignment_item)

    @property
    def has_effects(self) -> bool:
        return self.state not in (State.PREVIEWING, State.REFUSED, State.APPLYING)

    @cached_property
    def before(self) -> Terms:
        return terms_after(self.proposal.assignment_item, self.proposal.follows)

    @property
    def lines(self) -> list[list[DiffLine]]:
        return compare(self.before.version.source, self.proposal.version.source)

    @property
    def is_reworded(self) -> bool:
        was, now = (written(terms.version.pk) for terms in (self.before, self.proposal))
        asked = [[item.get("text"), *(part.get("ask") for part in item["parts"])] for item in (was, now)]
        return asked[0] != asked[1]

    @property
    def reweighted(self) -> list[PartChange]:
        worth = Fraction(self.proposal.assignment_item.points)
        was, now = (
            {part: share * worth for part, share in version_weights(terms.version.parts, terms.voided).items()}
            for terms in (self.before, self.proposal)
        )
        parts = [part["id"] for part in self.proposal.version.parts]
        return [PartChange(part, was.get(part), now.get(part)) for part in parts] if was != now else []

    def _effects(self) -> QuerySet[Effect]:
        return self.proposal.effects.filter(
            applied=self.proposal.regrade_id is not None,
            question__allocation__isnull=False,
            question__enrolment__role=Role.STUDENT,
            question__enrolment__is_preview=False,
        )

    @property
    def concerned(self) -> QuerySet[Effect]:
        """Those whose marks change, with problems and falling scores first."""
        effects = self._effects().filter(CONCERNED).select_related("question__enrolment", "question__assignment_item")
        return effects.defer("marks").order_by("-problem", "direction", "question__enrolment__sort_name", "pk")

    @cached_property
    def counts(self) -> dict[str, int]:
        return self._effects().aggregate(
            students=Count("pk"),
            rise=Count("pk", filter=Q(direction=1)),
            fall=Count("pk", filter=Q(direction=-1)),
            protected=Count("pk", filter=Q(kept=True)),
            problems=Count("pk", filter=~Q(problem="")),
            answers=Sum("answers_changed", default=0),
            marked_by_people=Sum("by_people", default=0),
            attempts=Sum("attempts_back", default=0),
            hints=Sum("hints_back", default=0),
        )


def proposals_in(assignment: Assignment) -> QuerySet[Proposal]:
    proposals = Proposal.objects.filter(assignment_item__assignment=assignment)
    return proposals.select_related("assignment_item", "version", "author", "job", "regrade").order_by("-id")
