"""A person's decision on one answer: a starting credit, lines of the rubric, a comment and a reason."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from django.db import transaction

from accounts.models import User
from grading import permissions
from grading.marks import LONGEST_COMMENT, override_mark, storable, withdraw_override
from grading.models import Agreement, Answer, Mark, RubricLine, RubricMark
from grading.review import claims
from grading.review.names import staff_name
from grading.review.rows import credit_of
from grading.scoring.score import ALL, NONE
from ui.errors import Conflict, Refusal


@dataclass(frozen=True)
class Decision:
    start: Fraction | None = None
    """The share of the part that the lines add to."""
    lines: Collection[int] = ()
    comment: str = ""
    """For the student."""
    reason: str = ""
    """For staff."""
    keep_feedback: bool = False
    """Whether the student is still shown the machine's feedback."""

    @property
    def substance(self) -> tuple[Fraction | None, frozenset[int], str]:
        start = self.start or NONE if self.lines else self.start
        return start, frozenset(self.lines), self.comment.strip()


def standing_mark(answer: Answer) -> Mark | None:
    return Mark.objects.filter(answer=answer).standing().select_related("author").first()


def decision_behind(mark: Mark | None) -> Decision:
    """The decision that would leave this mark as it is."""
    if mark is None or not mark.by_person:
        return Decision(credit_of(mark))
    made_up = list(RubricMark.objects.filter(mark=mark).values_list("start", "lines"))
    return Decision(made_up[0][0] if made_up else mark.credit, [line for _, line in made_up], mark.comment)


@transaction.atomic
def mark_answer(
    user: User, answer: Answer, decision: Decision, *, seen_mark: int | None = None, take_over: bool = False
) -> Mark:
    """Gives the mark in force afterwards. A decision that matches the machine's mark agrees with it and adds none.

    `seen_mark` is the mark that the person was looking at, or 0 for none. Without it, only the machine's mark or
    the person's own can be replaced.
    """
    lines = lock_lines(answer, decision.lines)
    standing = take_in_hand(user, answer, seen_mark, take_over)
    if len(decision.reason) > LONGEST_COMMENT:
        raise Refusal(f"A reason can have at most {LONGEST_COMMENT:,} characters.")
    if decision.start is None and not decision.lines:
        raise Refusal("Choose lines of the rubric or type the points. For no points, type 0.")
    if any(line.retired for line in lines) or len(lines) != len(set(decision.lines)):
        raise Conflict("One of those lines is not in this part's rubric any more. Check the mark and save it again.")
    if standing and decision.substance == decision_behind(standing).substance:
        if not standing.by_person:
            Agreement.objects.get_or_create(
                mark=standing, defaults={"author": user, "reason": storable(decision.reason)}
            )
        return standing
    if not decision.reason.strip():
        decision = replace(decision, reason=_implied_reason(user, standing, decision))
    return add_mark(user, answer, decision, lines)


@transaction.atomic
def hand_back(
    user: User, answer: Answer, reason: str, *, seen_mark: int | None = None, take_over: bool = False
) -> None:
    """Withdraw a person's mark, so that the machine's stands again."""
    take_in_hand(user, answer, seen_mark, take_over)
    if not 0 < len(reason.strip()) <= LONGEST_COMMENT:
        raise Refusal(f"Say why the mark is withdrawn, in at most {LONGEST_COMMENT:,} characters.")
    withdraw_override(user, answer, reason)


def lock_lines(answer: Answer, ids: Collection[int]) -> list[RubricLine]:
    """Hold these lines as they are until the transaction ends, so that no edit of one can miss the new mark."""
    rubric = RubricLine.objects.filter(assignment_item=answer.question.assignment_item_id, part=answer.part)
    return list(rubric.filter(pk__in=ids).select_for_update(no_key=True).order_by("id"))


def total_of(start: Fraction | None, lines: Sequence[RubricLine]) -> Fraction:
    if not NONE <= (start or NONE) <= ALL:
        raise Refusal("A mark must be between none and all of the part's points.")
    return min(ALL, max(NONE, sum((line.credit for line in lines), start or NONE)))


def as_applied(lines: Sequence[RubricLine]) -> list[dict[str, str | int]]:
    return [{"id": line.pk, "text": line.text, "credit": str(line.credit)} for line in lines]


def add_mark(user: User, answer: Answer, decision: Decision, lines: Sequence[RubricLine]) -> Mark:
    credit = total_of(decision.start, lines)
    mark = override_mark(
        user,
        answer,
        credit,
        decision.comment.strip(),
        reason=decision.reason.strip(),
        rubric=as_applied(lines),
        keep_feedback=decision.keep_feedback,
    )
    if lines:
        RubricMark.objects.create(mark=mark, start=decision.start or NONE).lines.add(*lines)
    return mark


def take_in_hand(user: User, answer: Answer, seen_mark: int | None, take_over: bool = False) -> Mark | None:
    """Gives the mark in force, once it is sure that the person has seen it and that nobody else has the answer."""
    permissions.staff_question(user, answer.question_id)
    claims.hold_still(answer.question_id)
    standing = standing_mark(answer)
    if standing:
        is_anothers = standing.by_person and standing.author_id != user.pk
        if is_anothers if seen_mark is None else standing.pk != seen_mark:
            who = staff_name(standing.author) if standing.by_person else "The machine"
            raise Conflict(f"{who} has marked this answer, and you have not seen that mark. Look at it first.")
    elif seen_mark:
        raise Conflict("The mark that you saw has been withdrawn. Look at the answer again.")
    if take_over:
        claims.claim(user, answer, take_over=True)
    claims.require_free(user, answer)
    return standing


def _implied_reason(user: User, standing: Mark | None, decision: Decision) -> str:
    if credit_of(standing) is None:
        return "It had no mark."
    if decision.substance[1:] == decision_behind(standing).substance[1:]:
        if standing and standing.author_id == user.pk:
            return "They corrected the points of their own mark."
        raise Refusal("Say why the mark changes: in the comment for the student, or in the reason for staff.")
    return "As the comment and the rubric's lines say."
