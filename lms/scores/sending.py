"""Posting the outbox. One worker at a time sends to a platform, one score at a time, for a few seconds a turn."""

import json
import time
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from lms.lti import services
from lms.lti.services import Reply, Unavailable
from lms.models import Column, Deliveries, Delivery, Platform, Product, Progress
from lms.scores.finding import lock_column, refresh
from ui.errors import Refusal

SCORE_TYPE = "application/vnd.ims.lis.v1.score+json"
TURN_SECONDS = 2
BATCH = 50
LEASE = timedelta(minutes=2)
FIRST_WAIT = timedelta(seconds=15)
LONGEST_PAUSE = timedelta(minutes=30)
LONGEST_WAIT = timedelta(hours=6)
MOST_TRIES = 40
ADVICE = (
    ("unpublished", "Publish the assignment on the platform."),
    ("concluded", "The platform's course has ended. Reopen it, or enter the score there by hand."),
    ("attempts", "Allow unlimited attempts on the platform: Nestmark counts them itself."),
    ("timestamp", "The platform holds a newer grade, or a server's clock is wrong."),
    ("not a student", "The platform does not count them as a student of this course."),
    ("incorrect score", "The platform does not count them as a student of this course."),
)
ADVICE_BY_STATUS = {
    401: "The platform no longer lets Nestmark send scores to this course.",
    403: "This column belongs to another tool. Add the assignment to the platform again.",
    404: "This column has been deleted. Add the assignment to the platform again.",
    409: "The platform holds a newer grade, or a server's clock is wrong.",
}


def back_off(failures: int, longest: timedelta) -> timedelta:
    wait: timedelta = FIRST_WAIT * 2 ** min(failures - 1, 20)
    return min(wait, longest)


def claim_ring(platform_id: int) -> bool:
    """Whether to ring for a sender. Only one ring is out at a time, or senders would crowd out other jobs."""
    now = timezone.now()
    idle = Platform.objects.filter(pk=platform_id, is_active=True, rung_until__lte=now, paused_until__lte=now)
    return bool(idle.update(rung_until=now + LEASE))


def platforms_owed() -> set[int]:
    return set(Delivery.objects.due().values_list("column__link__platform", flat=True).distinct())


def send_some(platform_id: int) -> bool:
    """Take one turn at a platform's outbox. True if anything was tried, so that another turn may find more."""
    free = Platform.objects.filter(pk=platform_id, is_active=True, busy_until__lte=timezone.now())
    if not free.filter(paused_until__lte=timezone.now()).update(busy_until=timezone.now() + LEASE):
        return False
    platform = Platform.objects.get(pk=platform_id)
    try:
        return _take_turn(platform)
    except Unavailable as trouble:
        platform.failures, platform.problem = platform.failures + 1, str(trouble)
        asked = min(timedelta(seconds=trouble.wait_seconds), LONGEST_WAIT)
        platform.paused_until = timezone.now() + max(back_off(platform.failures, LONGEST_PAUSE), asked)
        return False
    finally:
        platform.busy_until = platform.rung_until = timezone.now()
        platform.save(update_fields=["busy_until", "rung_until", "paused_until", "failures", "problem"])


def _take_turn(platform: Platform) -> bool:
    due = Delivery.objects.due().filter(column__link__platform=platform).order_by("due_at", "pk")
    first = due.select_related("column__link").first()
    if first is None:
        return False
    column = first.column
    members = list(due.filter(column=column).values_list("member", flat=True)[:BATCH])
    refresh(column, members)  # A score may have changed while it waited, or its release been withdrawn.
    ends = time.monotonic() + TURN_SECONDS
    for row in due.filter(column=column, member__in=members).select_related("member__identity"):
        _deliver(platform, column, row)
        platform.failures, platform.problem = 0, ""
        if time.monotonic() > ends:
            break
    return True


def _deliver(platform: Platform, column: Column, row: Delivery) -> None:
    # Moodle refuses a score stamped in the same second as the last.
    now = timezone.now()
    stamp = max(now, row.stamped_at + timedelta(seconds=1)) if row.stamped_at else now
    # It also goes to the back of the queue, so that a score which hangs the platform holds up no other.
    if not Delivery.objects.filter(pk=row.pk, basis=row.basis).update(stamped_at=stamp, in_doubt=True, due_at=now):
        return
    try:
        reply = _post(platform, column, row, stamp)
        problem = "" if reply.ok else _explained(reply)
    except Unavailable:
        raise
    except Refusal as refusal:
        problem = str(refusal)
    with transaction.atomic():
        if lock_column(column) and (latest := Delivery.objects.filter(pk=row.pk).first()):
            _record(latest, row, problem)


def _record(latest: Delivery, sent: Delivery, problem: str) -> None:
    if not problem:
        latest.sent_points, latest.sent_out_of, latest.in_doubt = sent.points, sent.out_of, False
    if (latest.points, latest.out_of) == (sent.points, sent.out_of):
        latest.state, latest.reason = Progress.REFUSED if problem else Progress.DELIVERED, problem
        latest.tries = latest.tries + 1 if problem else 0
        is_retried = 0 < latest.tries < MOST_TRIES
        latest.due_at = timezone.now() + back_off(latest.tries, LONGEST_WAIT) if is_retried else None
    latest.save()


def _post(platform: Platform, column: Column, row: Delivery, stamp: datetime) -> Reply:
    """Always a number and FullyGraded: with anything else, Canvas and Moodle clear the grade."""
    score: dict[str, object] = {
        "userId": row.member.identity.subject,
        "scoreGiven": row.points,
        "scoreMaximum": row.out_of,
        "activityProgress": "Submitted",
        "gradingProgress": "FullyGraded",
        "timestamp": stamp.isoformat(timespec="milliseconds"),
    }
    if platform.product == Product.CANVAS:
        # A new submission would use one of Canvas's attempts, and bring its late penalty on top of ours.
        score["https://canvas.instructure.com/lti/submission"] = {"new_submission": False}
    address = urlsplit(column.url)
    url = address._replace(path=f"{address.path.rstrip('/')}/scores").geturl()
    headers = {"Content-Type": SCORE_TYPE}
    return services.call_service(platform, services.SCORE_SCOPE, "POST", url, headers, json.dumps(score))


def _explained(reply: Reply) -> str:
    by_words = (advice for words, advice in ADVICE if words in reply.words.lower())
    advice = next(by_words, ADVICE_BY_STATUS.get(reply.status, "The platform did not take the score."))
    return f"{advice} It said: {reply.words}"


@transaction.atomic
def send_again(columns: QuerySet[Column], *, everything: bool = False) -> int:
    """Try now what is waiting or was refused. `everything` repeats delivered scores too, over any edits made there."""
    now = timezone.now()
    columns.update(check_at=now)
    rows: Deliveries = Delivery.objects.filter(column__in=columns).exclude(state=Progress.HELD)
    Platform.objects.filter(links__columns__in=columns).update(paused_until=now)
    chosen = rows if everything else rows.undelivered()
    return chosen.update(state=Progress.WAITING, reason="", tries=0, due_at=now, in_doubt=True)
