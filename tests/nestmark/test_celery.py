import pytest

from nestmark.celery import app


@pytest.mark.parametrize(
    "task", ["ui.jobs.advance_job", "accounts.tasks.mail_reset", "lms.tasks.send_scores", "lms.tasks.check_column"]
)
def test_long_work_never_takes_a_marking_worker(task):
    app.loader.import_default_modules()
    assert task in app.tasks
    assert app.amqp.router.route({}, task)["queue"].name in ("jobs", "runs")
