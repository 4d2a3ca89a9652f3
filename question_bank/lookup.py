"""What a request's URL names, if the caller may know of it. The pages and the API share these."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.permissions import signed_in
from question_bank.models import Bank, BankFile, Item, ItemVersion
from question_bank.permissions import require_editor, visible_banks, visible_items
from question_bank.store import trials
from ui.models import Job
from ui.permissions import jobs_of


def find_bank(request: HttpRequest, pk: int, *, to_edit: bool = False) -> Bank:
    bank = get_object_or_404(visible_banks(signed_in(request)), pk=pk)
    if to_edit:
        require_editor(signed_in(request), bank)
    return bank


def find_file(request: HttpRequest, pk: int, path: str) -> BankFile:
    return get_object_or_404(find_bank(request, pk).files, path=path.replace("\0", ""))


def find_item(request: HttpRequest, pk: int, *, to_edit: bool = False) -> Item:
    item = get_object_or_404(visible_items(signed_in(request)), pk=pk)
    if to_edit:
        require_editor(signed_in(request), item.bank)
    return item


def find_trial(request: HttpRequest, pk: UUID) -> Job:
    return get_object_or_404(jobs_of(request.user), pk=pk, kind__in=trials.KINDS)


def find_version(request: HttpRequest, pk: int, number: int | None) -> ItemVersion:
    """That version of the item, or its latest."""
    item = find_item(request, pk)
    return get_object_or_404(item.versions, number=item.current.number if number is None else number)
