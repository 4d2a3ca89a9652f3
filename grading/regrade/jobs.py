"""The workers' side of a regrade. Each question is corrected in one transaction, and once."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from courses.deadlines import windows_for
from courses.locks import lock_assignment
from courses.models import Enrolment
from grading.corrections import apply_correction
from grading.models import Correction, Effect, Proposal, Question, Regrade
from grading.regrade.remarking import remark, verdict_of
from grading.regrade.telling import tell_student
from grading.work import Work, fresh_work, work_on_many
from question_bank.models import StoredVariant
from question_bank.store.variants import add_key_revision
from ui import jobs, sweep
from ui.batching import batched
from ui.errors import Conflict, Refusal
from ui.models import Job

PREVIEW, APPLY = "grading.preview_regrade", "grading.regrade"
A_UNIT = 25
WATCHED_FOR = timedelta(days=120)


def start_preview(proposal: Proposal) -> None:
    """Every variant that a student holds is tried, opened or not, since each will need the new keys."""
    item = proposal.assignment_item
    held = {*item.allocations.values_list("variant", flat=True), *item.questions.values_list("variant", flat=True)}
    _start(
        PREVIEW,
        "Preview of a regrade",
        proposal,
        sorted(held or item.version.variants.values_list("pk", flat=True)[:1]),
    )


def start_applying(proposal: Proposal) -> None:
    _start(APPLY, "Regrade", proposal, list(uncorrected(proposal).values_list("variant", flat=True)))


def _start(kind: str, title: str, proposal: Proposal, variants: Sequence[int]) -> None:
    size = 1 if kind == PREVIEW and "code" in proposal.version.kinds else A_UNIT
    proposal.job = jobs.start(
        kind,
        title=f"{title} of “{proposal.version.title}”",
        units=batched(variants, size),
        owner=proposal.author,
        payload={"proposal": proposal.pk},
        next_url=proposal.get_absolute_url(),
    )
    proposal.save(update_fields=["job"])


def uncorrected(proposal: Proposal) -> QuerySet[Question]:
    """The questions that an applied proposal has still to reach. Extra practice needs only the right keys."""
    corrected = Correction.objects.filter(question=OuterRef("pk"), regrade=proposal.regrade_id)
    questions = Question.objects.filter(~Exists(corrected), assignment_item=proposal.assignment_item_id)
    return questions.exclude(allocation=None, revision__version=proposal.version_id)


def is_overtaken(proposal: Proposal) -> bool:
    last = proposal.regrade_id or proposal.follows_id or 0
    return Regrade.objects.filter(assignment_item=proposal.assignment_item_id, pk__gt=last).exists()


def _proposal_of(job: Job) -> Proposal | None:
    proposals = Proposal.objects.select_related("version", "regrade", "assignment_item__assignment__course")
    return proposals.filter(pk=job.payload["proposal"]).first()


def _work_on(proposal: Proposal, questions: QuerySet[Question]) -> list[Work]:
    ids = list(questions.values_list("pk", flat=True))
    questions = Question.objects.filter(pk__in=ids).select_related("variant")
    students = Enrolment.objects.filter(pk__in=questions.values("enrolment"))
    return work_on_many(questions, windows_for([proposal.assignment_item.assignment], students), timezone.now())


@jobs.step(PREVIEW)
def preview_some(job: Job, variant_ids: list[int]) -> None:
    if (proposal := _proposal_of(job)) is None:
        return
    item = proposal.assignment_item
    for variant in StoredVariant.objects.filter(pk__in=variant_ids).exclude(questions__assignment_item=item):
        add_key_revision(variant, proposal.version)
    effects = []
    for work in _work_on(proposal, item.questions.filter(variant__in=variant_ids)):
        remarking = remark(proposal, work)
        remarking.effect.marks = {pk: verdict_of(mark) for pk, mark in remarking.marks.items()}
        effects.append(remarking.effect)
    Effect.objects.bulk_create(effects, ignore_conflicts=True)


@jobs.step(APPLY)
def correct_some(job: Job, variant_ids: list[int]) -> None:
    if (proposal := _proposal_of(job)) is None:
        return
    works = _work_on(proposal, uncorrected(proposal).filter(variant__in=variant_ids))
    previews = proposal.effects.filter(applied=False, question__in=[work.question.pk for work in works])
    previewed = {effect.question_id: effect for effect in previews}
    for work in works:
        while not is_overtaken(proposal) and not _try_to_correct(proposal, work, previewed.get(work.question.pk)):
            work = fresh_work(work.question.pk)


def _try_to_correct(proposal: Proposal, work: Work, previewed: Effect | None) -> bool:
    """False if the student's work changed meanwhile. A question that cannot be corrected holds up no other."""
    assert proposal.regrade is not None
    try:
        remarking = remark(proposal, work, previewed)
        change = remarking.change
        with transaction.atomic():
            if apply_correction(
                work.question,
                proposal.regrade,
                remarking.revision_id,
                remarking.marks,
                change.attempts_back,
                change.hints_back,
            ):
                remarking.effect.applied = True
                proposal.effects.filter(question=work.question, applied=True).delete()
                remarking.effect.save()
                tell_student(proposal, work, remarking)
    except Conflict:
        return False
    except Refusal as refusal:
        score = work.score.share
        stuck = Effect(proposal=proposal, question=work.question, before=score, after=score, problem=str(refusal))
        stuck.applied = True
        Effect.objects.bulk_create([stuck], ignore_conflicts=True)
    return True


@sweep.every(30)
def catch_up() -> None:
    """Reach a question that missed its regrade, as by being opened at that very moment."""
    later = Regrade.objects.filter(assignment_item=OuterRef("assignment_item"), pk__gt=OuterRef("regrade"))
    finished = Proposal.objects.filter(Q(job=None) | Q(job__status=Job.Status.DONE))
    for proposal in finished.filter(~Exists(later), regrade__created_at__gt=timezone.now() - WATCHED_FOR):
        if uncorrected(proposal).exclude(pk__in=proposal.effects.filter(applied=True).values("question")).exists():
            with transaction.atomic():
                lock_assignment(proposal.assignment_item.assignment)
                if finished.filter(pk=proposal.pk).exists():
                    start_applying(proposal)
