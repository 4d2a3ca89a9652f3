"""Telling a student that something has happened to one of their questions."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from grading.models import Notice, Question
from grading.visibility import Sight, sight_of
from grading.work import Work


def notify(question: Question, text: str, *, tells_of_marks: bool = True) -> None:
    """The same words are not repeated while the student has yet to read them."""
    if not question.notices.filter(text=text, read_at=None).exists():
        Notice.objects.create(question=question, text=text, tells_of_marks=tells_of_marks)


def unread_notices(works: Iterable[Work]) -> list[Notice]:
    by_id = {work.question.pk: work for work in works}
    unread = Notice.objects.filter(question__enrolment__in={w.question.enrolment_id for w in by_id.values()})
    notices = unread.filter(read_at=None).select_related("question__assignment", "question__version").order_by("-id")
    return [
        notice
        for notice in notices.defer("question__version__source", "question__version__catalogue")
        if notice.question_id in by_id and _may_see(notice, sight_of(by_id[notice.question_id]))
    ]


def read_notices(question: Question, sight: Sight) -> list[Notice]:
    """The question's notices that its student may see, which are now read."""
    notices = [notice for notice in question.notices.order_by("-id") if _may_see(notice, sight)]
    if unread := [notice.pk for notice in notices if notice.read_at is None]:
        mark_read(Notice.objects.filter(pk__in=unread))
    return notices


def mark_read(notices: QuerySet[Notice]) -> None:
    notices.filter(read_at=None).update(read_at=timezone.now())


def _may_see(notice: Notice, sight: Sight) -> bool:
    return sight.marks if notice.tells_of_marks else sight.question
