"""A student's request that a person look at a mark again, and the thread that follows."""

from dataclasses import dataclass
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db import transaction

from courses.models import Enrolment
from courses.release import may_ask_second_look
from courses.times import in_words
from grading.marks import storable
from grading.models import Action, LookState, Remark, SecondLook
from grading.notices import notify
from grading.reports import AnswerReport, report_answers
from grading.review.claims import hold_still
from grading.review.names import staff_name
from grading.visibility import sight_of
from grading.work import Work
from ui import throttle
from ui.errors import Conflict, Refusal, TooMany

LONGEST_REMARK = 5000
MOST_FROM_A_STUDENT = 50
REMARKS_AN_HOUR = 30
TOLD = {
    Action.REPLY.value: "There is a reply to your request for a second look.",
    Action.RESOLVE.value: "Your request for a second look has been resolved.",
    Action.PASS.value: "Your request for a second look has been passed to the instructor.",
}


@dataclass(frozen=True, slots=True)
class Said:
    id: int
    action: str
    author: str
    text: str
    created_at: datetime

    @property
    def verb(self) -> str:
        return Action(self.action).label


@dataclass(frozen=True, slots=True)
class Thread:
    look: SecondLook
    remarks: list[Said]

    @property
    def last_remark(self) -> int:
        return self.remarks[-1].id


def thread_of(question_id: int, part: str, student_name: str, *, for_staff: bool) -> Thread | None:
    said = Remark.objects.filter(look__question=question_id, look__part=part).select_related("look", "author")
    remarks = list(said.order_by("id"))
    shown = [
        Said(
            id=remark.pk,
            action=remark.action,
            author=student_name if remark.action == Action.ASK else staff_name(remark.author),
            text=remark.text if for_staff or remark.action != Action.PASS else "",
            created_at=remark.created_at,
        )
        for remark in remarks
    ]
    return Thread(remarks[0].look, shown) if remarks else None


def is_offered(work: Work) -> bool:
    return work.is_graded and not work.question.enrolment.is_preview


def own_thread(work: Work, part: str) -> Thread | None:
    """A thread speaks of marks, so it is out of sight whenever they are."""
    if not sight_of(work).marks:
        raise PermissionDenied("You can ask for a second look once your marks have been released.")
    work.require_parts([part])
    return thread_of(work.question.pk, part, "You", for_staff=False)


def open_to_dispute(work: Work, part: str) -> list[AnswerReport]:
    """The part's marked answers: the one that counts, and then the newest first."""
    attempts = [attempt for attempt in reversed(work.history.attempts) if attempt.part == part]
    marked = [
        each for each in report_answers(work, sight_of(work), attempts) if not (each.queued or each.awaiting_person)
    ]
    return sorted(marked, key=lambda each: each.answer_id != work.score.part(part).answer_id)


def why_not(work: Work, part: str, thread: Thread | None) -> str:
    """Why the student cannot write now, if they cannot. A thread that is open stays so past the closing date."""
    assignment = work.question.assignment
    if thread and sum(said.action == Action.ASK for said in thread.remarks) >= MOST_FROM_A_STUDENT:
        return f"You can write at most {MOST_FROM_A_STUDENT} messages about one part."
    if thread and thread.look.state != LookState.RESOLVED:
        return ""
    if not is_offered(work):
        return "Second looks are for work that counts towards a grade."
    if assignment.second_looks_until and not may_ask_second_look(assignment, work.now):
        return (
            f"Requests for a second look closed on {in_words(assignment.second_looks_until, assignment.course.zone)}."
        )
    return "" if open_to_dispute(work, part) else "This part has no marked answer to look at yet."


def ask(work: Work, part: str, text: str, answer_id: int | None = None) -> SecondLook:
    """Open the part's thread, add to it, or open it again. By default it is about the answer that counts."""
    question, text = work.question, _checked(text, required=True)
    if not throttle.allow(f"second-look:{question.enrolment.user_id}", REMARKS_AN_HOUR, 3600):
        raise TooMany(f"You can send at most {REMARKS_AN_HOUR} messages an hour.")
    with transaction.atomic():
        hold_still(question.pk)
        thread = own_thread(work, part)
        if refusal := why_not(work, part, thread):
            raise Refusal(refusal)
        look = thread.look if thread else SecondLook(question=question, part=part, state=LookState.RESOLVED)
        if look.state == LookState.RESOLVED:
            choices = [each.answer_id for each in open_to_dispute(work, part)]
            if answer_id and answer_id not in choices:
                raise Refusal("That is not one of your marked answers to this part.")
            look.answer_id, look.state = answer_id or choices[0], LookState.OPEN
            look.save()
        elif thread and (thread.remarks[-1].action, thread.remarks[-1].text) == (Action.ASK, text):
            return look
        Remark.objects.create(look=look, action=Action.ASK, author_id=question.enrolment.user_id, text=text)
    return look


@transaction.atomic
def respond(viewer: Enrolment, look: SecondLook, text: str, action: str, *, seen_remark: int | None = None) -> None:
    """Reply, resolve, or pass to the instructor with a note that the student does not see."""
    hold_still(look.question_id)
    look.refresh_from_db(fields=["state"])
    if seen_remark is not None and look.remarks.filter(pk__gt=seen_remark).exists():
        raise Conflict("The thread has a new message since you opened it. Read that first.")
    if look.state == LookState.RESOLVED and action != Action.REPLY:
        raise Conflict("This request has been resolved already.")
    if look.state == LookState.PASSED and action != Action.REPLY and not viewer.is_instructor:
        raise Refusal("This request is with the instructor, who will resolve it.")
    text = _checked(text, required=action != Action.PASS)
    Remark.objects.create(look=look, action=action, author_id=viewer.user_id, text=text)
    if action != Action.REPLY:
        look.state = LookState.PASSED if action == Action.PASS else LookState.RESOLVED
        look.save(update_fields=["state"])
    notify(look.question, TOLD[action])


def _checked(text: str, *, required: bool) -> str:
    text = text.replace("\r\n", "\n").strip()
    if required and not text:
        raise Refusal("Write a message first.")
    if len(text) > LONGEST_REMARK:
        raise Refusal(f"A message can have at most {LONGEST_REMARK:,} characters.")
    return storable(text)
