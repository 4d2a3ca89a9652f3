from celery import Celery

from ui import queue

app = Celery("nestmark")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()
app.conf.task_routes = {
    "accounts.tasks.mail_reset": {"queue": queue.JOBS},
    "lms.tasks.check_column": {"queue": queue.JOBS},
    "lms.tasks.send_scores": {"queue": queue.RUNS},
    "ui.jobs.advance_job": {"queue": queue.JOBS},
}
