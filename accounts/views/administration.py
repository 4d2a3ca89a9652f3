from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import administration
from accounts.forms import AccountForm, InstructorForm
from accounts.links import absolute
from accounts.models import User
from accounts.permissions import require_administrator, signed_in
from ui.errors import shown_on
from ui.paging import page_of


def accounts(request: HttpRequest) -> HttpResponse:
    found = administration.find_accounts(signed_in(request), request.GET.get("search", ""))
    return render(request, "accounts/accounts.html", {"page": page_of(request, found)})


def _show_link(request: HttpRequest, user: User) -> HttpResponse:
    link = absolute(administration.issue_reset_link(signed_in(request), user), request)
    return render(request, "accounts/link.html", {"account": user, "link": link})


def add_instructor(request: HttpRequest) -> HttpResponse:
    require_administrator(signed_in(request))
    form = InstructorForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            return _show_link(request, administration.add_instructor(signed_in(request), **form.cleaned_data))
    context = {"title": "Add an instructor", "form": form, "submit": "Add", "cancel_url": reverse("accounts:accounts")}
    return render(request, "ui/form_page.html", context)


def account(request: HttpRequest, pk: int) -> HttpResponse:
    user = get_object_or_404(administration.find_accounts(signed_in(request)), pk=pk)
    form = AccountForm(request.POST or None, initial=model_to_dict(user))
    if form.is_valid():
        with shown_on(form):
            administration.change_account(signed_in(request), user, **form.cleaned_data)
            messages.success(request, f"{user.display_name}'s account is saved.")
            return redirect("accounts:accounts")
    return render(request, "accounts/account.html", {"account": user, "form": form})


@require_POST
def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    return _show_link(request, get_object_or_404(administration.find_accounts(signed_in(request)), pk=pk))
