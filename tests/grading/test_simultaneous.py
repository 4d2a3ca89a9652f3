"""On whichever database the suite runs on."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from grading.models import Answer, Submission
from grading.submitting import submit
from grading.work import fresh_work
from ui.errors import Refusal

pytestmark = pytest.mark.django_db(transaction=True)
AT_ONCE = 8


def all_at_once(question, request):
    together = Barrier(AT_ONCE)

    def send(n):
        try:
            own = fresh_work(question.pk).question
            together.wait()
            text, key = request(n)
            return submit(own, {"total": text}, timezone.now(), idempotency_key=key).submission.pk
        except Refusal:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(send, range(AT_ONCE)))


def test_simultaneous_requests_never_pass_an_attempt_limit(set_work):
    taken = all_at_once(set_work(attempt_limit=3), lambda n: (str(n), ""))
    assert (len(set(taken) - {None}), Answer.objects.count()) == (3, 3)


def test_simultaneous_retries_are_one_submission(set_work):
    assert set(all_at_once(set_work(), lambda n: ("7", "same"))) == {Submission.objects.get().pk}
