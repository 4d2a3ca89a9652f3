"""Lists of banks and items, a bank's settings, and its files in and out."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.permissions import require_teacher, signed_in
from question_bank.format.loading import item_schema
from question_bank.lookup import find_bank, find_file
from question_bank.models import Bank, Blob
from question_bank.pages.forms import BankForm, EditorForm, FileForm, ImportForm, SearchForm
from question_bank.permissions import can_edit, require_bank_access, sees_banks
from question_bank.store import banks, transfer
from question_bank.store.archives import read_uploads
from question_bank.store.changes import Invalid
from question_bank.store.search import list_banks, search_items, skills_and_kinds
from ui.downloads import download
from ui.errors import Conflict, flashed, shown_on
from ui.paging import page_of

form_view = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
def bank_list(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    require_bank_access(user)
    return render(request, "question_bank/banks.html", {"page": page_of(request, list_banks(user))})


@form_view
def new_bank(request: HttpRequest) -> HttpResponse:
    require_teacher(signed_in(request))
    form = BankForm(request.POST or None)
    if form.is_valid():
        return redirect(banks.make_bank(signed_in(request), **form.cleaned_data))
    context = {
        "title": "New bank",
        "form": form,
        "submit": "Make the bank",
        "cancel_url": reverse("question_bank:banks"),
    }
    return render(request, "ui/form_page.html", context)


@require_safe
def items(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """One bank's items, or those of every bank that the caller sees."""
    user = signed_in(request)
    require_bank_access(user)
    bank = None if pk is None else find_bank(request, pk)
    form = SearchForm(request.GET)
    form.is_valid()
    skills, kinds = skills_and_kinds(search_items(user, bank=bank))
    found = search_items(user, bank=bank, **form.cleaned_data)
    context = {"search": form.cleaned_data, "skills": skills, "kinds": kinds, "page": page_of(request, found)}
    return render(request, "question_bank/items.html", _frame(request, bank, "items") | context)


@form_view
def settings(request: HttpRequest, pk: int) -> HttpResponse:
    user, bank = signed_in(request), find_bank(request, pk, to_edit=True)
    if "delete" in request.POST:
        banks.delete_bank(user, bank)
        return redirect("question_bank:banks" if sees_banks(user) else "/")
    adding = "person" in request.POST
    form = BankForm(
        None if adding else request.POST or None, initial={"name": bank.name, "description": bank.description}
    )
    editor_form = EditorForm(request.POST if adding else None)
    if form.is_valid():
        banks.describe_bank(user, bank, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect(request.path)
    if editor_form.is_valid():
        with shown_on(editor_form):
            editor = banks.add_editor(user, bank, editor_form.cleaned_data["person"])
            messages.success(request, f"{editor.display_name} can now edit this bank.")
            return redirect(request.path)
    context = {"form": form, "editor_form": editor_form, "editors": bank.editors.order_by("name", "username")}
    return render(request, "question_bank/settings.html", _frame(request, bank, "settings") | context)


@require_POST
def remove_editor(request: HttpRequest, pk: int, editor_id: int) -> HttpResponse:
    user, bank = signed_in(request), find_bank(request, pk)
    with flashed(request):
        banks.remove_editor(user, bank, editor_id)
    return redirect("question_bank:settings", pk) if can_edit(user, bank) else redirect("/")


@form_view
def files(request: HttpRequest, pk: int) -> HttpResponse:
    bank = find_bank(request, pk, to_edit=request.method == "POST")
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    problems = []
    if form.is_valid():
        with shown_on(form):
            try:
                uploads = read_uploads(form.cleaned_data["files"])
                report = transfer.import_files(signed_in(request), bank, uploads, replace=form.cleaned_data["replace"])
                messages.success(request, str(report))
                return redirect(bank)
            except Invalid as invalid:
                problems = invalid.problems
    context = {"form": form, "problems": problems, "page": page_of(request, bank.files.order_by("path"))}
    return render(request, "question_bank/files.html", _frame(request, bank, "files") | context)


@form_view
def file(request: HttpRequest, pk: int, path: str = "") -> HttpResponse:
    """Read, write or remove a catalogue, a data set or a ready-made assignment."""
    bank = find_bank(request, pk, to_edit=request.method == "POST" or not path)
    blob = find_file(request, pk, path).blob if path else Blob()
    stored, digest = blob.text, blob.digest
    form = FileForm(request.POST or None, initial={"path": path, "text": stored, "base": digest})
    form.fields["path"].disabled = bool(path)
    context: dict[str, Any] = {"form": form, "path": path, "base": form["base"].value()}
    if form.is_valid():
        text = None if "remove" in request.POST else form.cleaned_data["text"].replace("\r\n", "\n")
        with shown_on(form):
            try:
                transfer.save_file(
                    signed_in(request), bank, form.cleaned_data["path"], text, base=form.cleaned_data["base"]
                )
            except Conflict:
                context |= {"base": digest, "theirs": stored}
                raise
            messages.success(request, "Removed." if text is None else "Saved.")
            return redirect("question_bank:files", pk)
    return render(request, "question_bank/file.html", _frame(request, bank, "files") | context)


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponse:
    return download(*transfer.export_archive(find_bank(request, pk)), "application/zip")


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return download(json.dumps(item_schema(), indent=2), "item.schema.json", "application/schema+json")


def _frame(request: HttpRequest, bank: Bank | None, tab: str) -> dict[str, Any]:
    return {"bank": bank, "tab": tab, "can_edit": bank and can_edit(signed_in(request), bank)}
