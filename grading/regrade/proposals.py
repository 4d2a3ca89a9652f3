"""Proposing a regrade or an undo, and applying it once its preview has been seen."""

from dataclasses import dataclass

from django.db import transaction

from accounts.models import User
from courses.locks import lock_assignment
from courses.models import AssignmentItem
from courses.permissions import instructor
from grading.models import Proposal, Regrade
from grading.regrade.editing import Edit, corrected_version
from grading.regrade.jobs import is_overtaken, start_applying, start_preview, uncorrected
from question_bank.models import ItemVersion
from question_bank.permissions import can_use
from ui.errors import Conflict, Refusal
from ui.models import Job

LONGEST_REASON = 1000
State = Proposal.State


@dataclass(frozen=True)
class Terms:
    """How an item is marked, since the regrade named."""

    version: ItemVersion
    voided: list[str]
    since: Regrade | None


def terms_after(item: AssignmentItem, regrade: Regrade | None) -> Terms:
    return Terms(regrade.version, regrade.voided, regrade) if regrade else Terms(item.version, [], None)


def terms_now(item: AssignmentItem) -> Terms:
    return terms_after(item, item.regrades.select_related("version").order_by("id").last())


def newer_in_bank(user: User, item: AssignmentItem) -> ItemVersion | None:
    latest = item.version.item.current
    is_new = latest.pk not in (item.version_id, terms_now(item).version.pk)
    return latest if is_new and can_use(user, latest.item) else None


def propose(user: User, item: AssignmentItem, edit: Edit, *, reason: str = "", no_score_falls: bool = True) -> Proposal:
    """Start the preview of a correction. No mark changes."""
    instructor(user, item.assignment.course_id)
    if not item.assignment.is_published:
        raise Refusal("Only a published assignment is regraded. Edit a draft's items instead.")
    now = terms_now(item)
    base = newer_in_bank(user, item) if edit.from_bank else now.version
    if base is None:
        raise Refusal("None of your banks has a newer version of this item.")
    if edit.from_bank and edit.source is not None:
        raise Refusal("Take either the bank's newer version or your own edit of the file, not both.")
    version = corrected_version(user, item.assignment.course, base, edit)
    void = dict.fromkeys(now.voided, True) | {p: e.void for p, e in edit.parts.items() if e.void is not None}
    voided = [part["id"] for part in version.parts if void.get(part["id"])]
    if (version.pk, voided) == (now.version.pk, now.voided):
        raise Refusal("This changes nothing. Void a part, or change its points, key or tolerance.")
    return _preview(user, item, Terms(version, voided, now.since), reason, no_score_falls=no_score_falls)


def undoable(item: AssignmentItem) -> Regrade | None:
    """Regrades are undone from the last backwards, as each was worked out on top of those before it."""
    return item.regrades.filter(undoes=None, undone_by=None).order_by("id").last()


def propose_undo(user: User, proposal: Proposal, *, reason: str = "") -> Proposal:
    """Start the preview of going back to the keys and weights from before a regrade."""
    item = proposal.assignment_item
    instructor(user, item.assignment.course_id)
    if proposal.regrade is None or proposal.regrade != undoable(item):
        raise Conflict("Only the last regrade that is in force on an item can be undone.")
    before = terms_after(item, proposal.follows)
    terms = Terms(before.version, before.voided, terms_now(item).since)
    return _preview(user, item, terms, reason, no_score_falls=False, undoes=proposal.regrade)


@transaction.atomic
def _preview(
    user: User, item: AssignmentItem, terms: Terms, reason: str, *, no_score_falls: bool, undoes: Regrade | None = None
) -> Proposal:
    if len(reason) > LONGEST_REASON:
        raise Refusal(f"A note to students can have at most {LONGEST_REASON:,} characters.")
    _require_none_running(item)
    proposal = Proposal.objects.create(
        assignment_item=item,
        follows=terms.since,
        version=terms.version,
        voided=terms.voided,
        no_score_falls=no_score_falls,
        undoes=undoes,
        reason=reason.strip(),
        author=user,
    )
    start_preview(proposal)
    return proposal


def _require_none_running(item: AssignmentItem) -> None:
    if item.proposals.filter(regrade__isnull=False, job__status=Job.Status.RUNNING).exists():
        raise Conflict("A regrade of this item is being applied. Wait until it has finished.")


def state_of(proposal: Proposal) -> State:
    status = proposal.job.status if proposal.job else Job.Status.DONE
    if proposal.regrade_id is None:
        if status == Job.Status.FAILED:
            return State.REFUSED
        if is_overtaken(proposal) or proposal.job is None:
            return State.OUTDATED
        return State.PREVIEWING if status == Job.Status.RUNNING else State.READY
    if status == Job.Status.RUNNING:
        return State.APPLYING
    if Regrade.objects.filter(undoes=proposal.regrade_id).exists():
        return State.UNDONE
    return State.UNFINISHED if not is_overtaken(proposal) and uncorrected(proposal).exists() else State.APPLIED


@transaction.atomic
def apply(user: User, proposal: Proposal) -> None:
    """Make a previewed proposal take effect, or carry on with one that is unfinished. Repeating it does no harm."""
    item = proposal.assignment_item
    instructor(user, item.assignment.course_id)
    lock_assignment(item.assignment)
    proposal.refresh_from_db()
    state = state_of(proposal)
    if state in (State.APPLYING, State.APPLIED):
        return
    if state == State.READY:
        _require_none_running(item)
        proposal.regrade = Regrade.objects.create(
            assignment_item=item,
            version=proposal.version,
            voided=proposal.voided,
            no_score_falls=proposal.no_score_falls,
            undoes=proposal.undoes,
            author=user,
            reason=proposal.reason,
        )
        proposal.save(update_fields=["regrade"])
    elif state == State.UNFINISHED:
        proposal.effects.exclude(problem="").delete()
    else:
        raise Conflict(_WHY_NOT[state])
    start_applying(proposal)


_WHY_NOT = {
    State.PREVIEWING: "The preview has not finished yet.",
    State.REFUSED: "This edit was refused, so it cannot be applied.",
    State.OUTDATED: "The item has been regraded since this preview. Make a new one.",
    State.UNDONE: "This regrade has been undone. Make a new one.",
}


@transaction.atomic
def discard(user: User, proposal: Proposal) -> None:
    instructor(user, proposal.assignment_item.assignment.course_id)
    lock_assignment(proposal.assignment_item.assignment)
    proposal.refresh_from_db()
    if proposal.regrade_id:
        raise Conflict("This regrade has been applied, so it stays on record. Undo it instead.")
    if proposal.job_id:
        Job.objects.filter(pk=proposal.job_id, status=Job.Status.RUNNING).update(status=Job.Status.FAILED)
    proposal.delete()


def carry_corrections(source: AssignmentItem, copied: AssignmentItem) -> None:
    """A copy starts from the keys and weights in force. Voiding was a decision about one class, so it is only told."""
    terms = terms_now(source)
    copied.version = terms.version
    if terms.voided:
        copied.warning = (
            f"A regrade of “{source.assignment.title}” voided {', '.join(f'“{part}”' for part in terms.voided)}. "
            "Every part counts in this copy, so check the item before you publish."
        )


def forget_regrades(item: AssignmentItem) -> None:
    """They corrected a version that the draft no longer has. No student has begun, so no mark rests on them."""
    item.proposals.all().delete()
    item.regrades.all().delete()
