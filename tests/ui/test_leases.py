import time
from datetime import timedelta

from django.utils import timezone

from tests.support.services import wait_for
from ui import leases
from ui.models import Job, JobUnit


def test_a_lease_is_renewed_while_it_is_kept_and_not_after(transactional_db, monkeypatch):
    monkeypatch.setattr(leases, "LEASE", timedelta(seconds=0.2))
    leases._start_renewing.cache_clear()
    job = Job.objects.create(kind="any", title="Any", total=1)
    unit = JobUnit.objects.filter(pk=JobUnit.objects.create(job=job).pk)
    with leases.kept(unit):
        for _ in range(2):
            wait_for(unit.filter(leased_until__gt=timezone.now() + leases.LEASE).exists, 20, "a renewal")
    unit.update(leased_until=job.started_at)
    time.sleep(0.2)
    assert unit.get().leased_until == job.started_at
