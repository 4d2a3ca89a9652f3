import pytest
from django.utils import timezone

from accounts.models import User
from ui import jobs, queue, throttle
from ui.errors import Refusal
from ui.models import Job, JobUnit

pytestmark = pytest.mark.django_db


class Killed(BaseException):
    pass


@pytest.fixture
def adding(monkeypatch):
    """A job that adds up its units, and raises a unit's exception, if it has one, once for each listed."""
    seen, faults = [], {}

    @jobs.step("tests.add")
    def add(job, unit):
        if faults.get(unit):
            raise faults[unit].pop()
        seen.append(unit)
        return "An odd one." if unit % 2 else None

    @jobs.finish("tests.add")
    def total(job):
        job.result = sum(seen)

    def start(units, **raising):
        faults.update({int(name[1:]): errors for name, errors in raising.items()})
        return jobs.start("tests.add", title="Adding", units=units, owner=User.objects.create_user("owner"))

    monkeypatch.setattr(queue, "depth", lambda name: 0)
    return start


def let_leases_lapse(run_tasks):
    JobUnit.objects.update(leased_until=timezone.now())
    jobs.resume_jobs()
    run_tasks()


@pytest.mark.parametrize(("units", "total", "notes"), [(range(20), 190, ["An odd one."]), ([], 0, [])])
def test_each_unit_is_done_once(adding, run_tasks, units, total, notes):
    job = adding(units)
    run_tasks()
    job.refresh_from_db()
    assert (job.status, job.done, job.result, job.notes) == ("done", len(units), total, notes)


def test_a_job_outlives_the_worker_that_held_a_unit(adding, run_tasks):
    adding([1, 2, 3], _2=[Killed()])
    with pytest.raises(Killed):
        run_tasks()
    run_tasks()
    assert Job.objects.values_list("status", "done").get() == ("running", 2)
    let_leases_lapse(run_tasks)
    assert Job.objects.values_list("status", "result").get() == ("done", 6)


def test_a_unit_that_always_fails_ends_the_job(adding, run_tasks):
    adding([1], _1=[RuntimeError()] * 99)
    for _ in range(jobs.MAX_TRIES + 1):
        let_leases_lapse(run_tasks)
    assert Job.objects.get().status == "failed"


def test_only_its_owner_reads_why_a_job_was_refused(adding, run_tasks, api_as, client):
    job = adding([1], _1=[Refusal("Too <few> groups.")])
    run_tasks()
    client.force_login(job.owner)
    assert "Too &lt;few&gt; groups." in client.get(job.get_absolute_url()).text
    assert api_as(job.owner).get(f"/api/v1/jobs/{job.pk}/").json()["message"] == "Too <few> groups."
    assert api_as(User.objects.create_user("other")).get(f"/api/v1/jobs/{job.pk}/").status_code == 404


def test_a_rate_limit_is_for_one_key_and_lifts_with_its_window(monkeypatch):
    monkeypatch.setattr(throttle.time, "time", lambda: 1000)
    assert [throttle.allow(key, 2, 60) for key in "aaab"] == [True, True, False, True]
    monkeypatch.setattr(throttle.time, "time", lambda: 1060)
    assert throttle.allow("a", 2, 60)


def test_a_job_whose_last_step_is_broken_fails_and_is_not_tried_for_ever(adding, run_tasks):
    job = adding([1])
    jobs.finish("tests.add")(lambda job: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run_tasks()
    job.refresh_from_db()
    assert (job.status, job.message) == ("failed", jobs.OUR_FAULT)
