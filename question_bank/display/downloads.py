"""A variant's own data as a file."""

from django.http import Http404, HttpResponse

from question_bank.store.loading import LoadedQuestion
from ui.downloads import download

CSV = "text/csv; charset=utf-8"


def filename_of(name: str) -> str:
    return f"{name}.csv"


def data_response(loaded: LoadedQuestion, name: str | None = None) -> HttpResponse:
    """The data set of that name, or the first, among those that the student may have."""
    name = name or next(iter(loaded.variant.downloads), "")
    if name not in loaded.variant.downloads:
        raise Http404("This question has no such data.")
    return download(loaded.variant.data[name], filename_of(name), CSV)
