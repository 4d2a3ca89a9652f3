"""An item's page, its editor and its history."""

from importlib.resources import files
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.permissions import signed_in
from question_bank.lookup import find_bank, find_item, find_version
from question_bank.models import Bank, Item
from question_bank.pages.banks import form_view
from question_bank.pages.bench import is_htmx, preview_context, side_request
from question_bank.pages.forms import BenchForm
from question_bank.permissions import can_edit, editable_banks
from question_bank.store import editing, trials
from question_bank.store.banks import make_bank
from question_bank.store.loading import load_draft
from question_bank.store.variants import most_shared
from question_bank.store.versions import changes_in, compare
from ui.downloads import download
from ui.errors import Refusal, flashed
from ui.paging import page_of

PREVIEW = "question_bank/bench/preview.html"


@form_view
def item(request: HttpRequest, pk: int, number: int | None = None) -> HttpResponse:
    version = find_version(request, pk, number)
    draft, fields = load_draft(version.pk), _fields(request)
    if response := side_request(request, draft, fields["position"]):
        return response
    context = preview_context(request, draft, fields)
    if is_htmx(request):
        return render(request, PREVIEW, context)
    context |= {"version": version, "shared": 0 if version.item.bank.bundled else most_shared(version.item)}
    return render(request, "question_bank/item.html", item_frame(request, version.item, "preview") | context)


@form_view
def new_item(request: HttpRequest, pk: int) -> HttpResponse:
    return _editor(request, find_bank(request, pk, to_edit=True), None)


@form_view
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    found = find_item(request, pk, to_edit=True)
    return _editor(request, found.bank, found)


def _editor(request: HttpRequest, bank: Bank, item: Item | None) -> HttpResponse:
    fields = _fields(request)
    if request.method != "POST":
        fields["source"] = (
            item.current.source if item else files("question_bank").joinpath("starter.yaml").read_text("utf-8")
        )
        fields["base"] = item.current.number if item else 0
    draft = trials.draft_in(bank, fields["source"])
    if response := side_request(request, draft, fields["position"]):
        return response
    context: dict[str, Any] = {"bank": bank, "editing": True, "fields": fields, "unsaved": request.method == "POST"}
    status = 200
    if fields["action"] == "save":
        try:
            return _save(request, bank, item, fields)
        except Refusal as refusal:
            context["not_saved"], status = str(refusal), refusal.status
            if isinstance(refusal, editing.Overtaken):
                # Once they have seen the other editor's work, saving again is a choice to replace it.
                fields["base"] = refusal.latest.number
                context |= {"theirs": refusal.latest, "diff": compare(refusal.latest.source, fields["source"])}
    context |= preview_context(request, draft, fields)
    if is_htmx(request):
        return render(request, PREVIEW, context)
    frame = item_frame(request, item, "edit") if item else {}
    return render(request, "question_bank/editor.html", frame | context, status=status)


def _save(request: HttpRequest, bank: Bank, item: Item | None, fields: dict[str, Any]) -> HttpResponse:
    user, source, note = signed_in(request), fields["source"], fields["note"]
    if item:
        version = editing.save_item(user, item, source, base=fields["base"] or 0, note=note)
    else:
        version = editing.add_item(user, bank, source, note).current
    unchanged = version.number == fields["base"]
    messages.success(request, "Nothing has changed." if unchanged else f"Saved as version {version.number}.")
    return redirect("question_bank:edit", version.item_id)


@require_safe
def history(request: HttpRequest, pk: int) -> HttpResponse:
    found = find_item(request, pk)
    versions = found.versions.select_related("author").defer("source", "catalogue").order_by("-number")
    context = {"page": page_of(request, versions)}
    return render(request, "question_bank/history.html", item_frame(request, found, "history") | context)


@require_safe
def changes(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    version = find_version(request, pk, number)
    context = {"version": version, "changes": changes_in(version)}
    return render(request, "question_bank/changes.html", item_frame(request, version.item, "history") | context)


@require_safe
def source(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    version = find_version(request, pk, number)
    return download(version.source, f"{version.item.slug}.yaml", "application/yaml; charset=utf-8")


@require_POST
def restore(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    version = find_version(request, pk, number)
    base, note = _fields(request)["base"] or 0, f"Back to version {number}"
    with flashed(request):
        saved = editing.save_item(signed_in(request), version.item, version.source, base=base, note=note)
        messages.success(request, f"The text of version {number} is now version {saved.number}.")
    return redirect("question_bank:history", pk)


@require_POST
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    user, found = signed_in(request), find_item(request, pk)
    chosen = request.POST.get("bank", "")
    bank = find_bank(request, int(chosen)) if chosen.isdecimal() and len(chosen) < 19 else make_bank(user, "My items")
    with flashed(request):
        copied = editing.copy_item(user, found, bank)
        messages.success(request, f"Copied into “{bank.name}”.")
        return redirect("question_bank:edit", copied.pk)
    return redirect(found)


@require_POST
def retire(request: HttpRequest, pk: int) -> HttpResponse:
    found = find_item(request, pk)
    editing.retire_item(signed_in(request), found, retired="back" not in request.POST)
    return redirect(found)


def _fields(request: HttpRequest) -> dict[str, Any]:
    form = BenchForm(request.POST)
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refusal(f"{name.capitalize()}: {errors[0]}")
    return form.cleaned_data


def item_frame(request: HttpRequest, item: Item, tab: str) -> dict[str, Any]:
    user = signed_in(request)
    own_banks = editable_banks(user).order_by("name")
    return {"item": item, "bank": item.bank, "tab": tab, "can_edit": can_edit(user, item.bank), "own_banks": own_banks}
