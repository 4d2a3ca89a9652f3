from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.permissions import signed_in
from courses.pages.rendering import posted
from lms import permissions
from lms.exports import exporting
from lms.pages.forms import ExportForm
from question_bank.lookup import find_item
from question_bank.pages.items import item_frame
from ui.downloads import download
from ui.errors import shown_on


def export_item(request: HttpRequest, pk: int) -> HttpResponse:
    item, form = find_item(request, pk), ExportForm(posted(request))
    if form.is_valid():
        with shown_on(form):
            return redirect(
                "lms:export", exporting.start_export(signed_in(request), item.current, **form.cleaned_data).pk
            )
    return render(request, "lms/export_item.html", item_frame(request, item, "export") | {"form": form})


def export(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = permissions.export(signed_in(request), pk)
    item = find_item(request, job.payload["item"])
    return render(request, "lms/export.html", item_frame(request, item, "export") | {"job": job})


def export_file(request: HttpRequest, pk: UUID) -> HttpResponse:
    file = exporting.file_of(permissions.export(signed_in(request), pk))
    return download(file.content, file.name, file.content_type)
