"""Students who keep submitting code, and the check of what they were told against what was recorded."""

import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from grading.models import Mark, Submission, Ticket
from question_bank.format.folder import bundled_item
from tests.support.grading import open_question
from tests.support.services import wait_for
from tests.support.stack import Reply, token_headers

ITEM = "code-cluster-trial"
SOLUTION = bundled_item(ITEM).part("analyse").solution.python
WRONG_SE = SOLUTION.replace('fit.bse["arm[T.treated]"]', "-1")
MOST_REQUESTS = 2000
MOST_WAITING = 6
PATIENCE = 120


@dataclass
class Sent:
    """One submission, which is sent again under the same key until it is acknowledged."""

    student: int
    key: str
    code: str
    first_sent: datetime = field(default_factory=timezone.now)
    acknowledged: datetime | None = None
    reply: Reply | None = None


class Rush:
    def __init__(self, stack, assignment, students):
        self.stack = stack
        self.questions = [open_question(assignment, student).pk for student in students]
        self.headers = [token_headers(student.user) for student in students]
        self.sent = []
        self.replies = []

    def __enter__(self):
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._keep_sending, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._over.set()
        self._thread.join(0 if any(error) else PATIENCE)

    def new(self, code=None):
        """Every third is partly wrong, so that a mark on the wrong submission shows."""
        number = len(self.sent)
        code = code or (SOLUTION if number % 3 else WRONG_SE)
        self.sent.append(sent := Sent(number % len(self.questions), f"drill-{number}", f"{code}# {number}\n"))
        return sent

    def send(self, sent):
        path = f"/api/v1/questions/{self.questions[sent.student]}/submissions/"
        headers = self.headers[sent.student] | {"Idempotency-Key": sent.key}
        sent.reply = self.stack.call("POST", path, headers, {"answers": {"analyse": sent.code}})
        if sent.reply.status == 201:
            sent.acknowledged = timezone.now()
        self.replies.append(sent.reply)
        return sent.reply

    def _keep_sending(self):
        """Fast enough that workers are always busy, but not so fast that a slow machine never catches up."""
        sent = None
        for _ in range(MOST_REQUESTS):
            if sent is None or sent.acknowledged:
                if self._over.is_set():
                    return
                sent = self.new()
            self.send(sent)
            time.sleep(0.05 if sent.acknowledged and self._is_marked(-MOST_WAITING) else 0.3)

    def _is_marked(self, index):
        if len(self.sent) < -index:
            return True
        sent = self.sent[index]
        reply = self.stack.call("GET", f"/api/v1/submissions/{sent.reply.json()['id']}/", self.headers[sent.student])
        return reply.status == 200 and reply.json()["status"] == "marked"

    def next_replies(self, count):
        """To requests that are sent from now on."""
        start = len(self.replies) + 1
        wait_for(lambda: len(self.replies) >= start + count, PATIENCE, "more requests")
        return self.replies[start : start + count]

    def wait_for_a_new_mark(self):
        """On a submission that is made from now on."""
        later = Mark.objects.filter(answer__arrived_at__gt=timezone.now())
        wait_for(later.exists, PATIENCE, "marking to resume")

    def audit(self):
        wait_for(lambda: not Ticket.objects.filter(set_aside_at=None).exists(), PATIENCE, "the queue to empty")
        stored = Submission.objects.filter(question__in=self.questions).prefetch_related("answers__marks")
        assert Counter(row.idempotency_key for row in stored) == Counter(sent.key for sent in self.sent)
        by_key = {row.idempotency_key: row for row in stored}
        for sent in self.sent:
            row = by_key[sent.key]
            assert sent.reply.json()["id"] == row.pk, sent
            assert sent.first_sent <= row.arrived_at <= sent.acknowledged, (sent, row.arrived_at)
            [answer] = row.answers.all()
            assert (answer.text, answer.arrived_at) == (sent.code, row.arrived_at), sent
            outcomes = [mark.outcome for mark in answer.marks.all()]
            assert outcomes == ["correct" if sent.code.startswith(SOLUTION) else "partial"], (sent.key, outcomes)
        return f"{len(self.sent)} acknowledged, each stored and marked once, with its time of arrival"
