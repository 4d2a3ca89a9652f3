from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from ui.models import Job
from ui.permissions import jobs_of


@require_safe
def job(request: HttpRequest, pk: UUID) -> HttpResponse:
    return render(request, "ui/job.html", {"job": get_object_or_404(jobs_of(request.user), pk=pk)})


@require_safe
def job_bar(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Only the counts, which anyone shown a page with the job on it may follow."""
    job = get_object_or_404(Job, pk=pk)
    if job.status != Job.Status.RUNNING:
        return HttpResponseClientRefresh()
    return render(request, "ui/job_bar.html", {"job": job})
