from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import tokens
from accounts.forms import ChangePasswordForm, TokenForm
from accounts.permissions import signed_in
from ui.errors import shown_on


def profile(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form, new_token = TokenForm(request.POST or None), ""
    if form.is_valid():
        with shown_on(form):
            form, new_token = TokenForm(), tokens.issue_token(user, form.cleaned_data["name"])
    context = {"form": form, "new_token": new_token, "tokens": user.api_tokens.all()}
    return render(request, "accounts/profile.html", context)


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    tokens.revoke_token(signed_in(request), pk)
    messages.success(request, "The token no longer works.")
    return redirect("accounts:profile")


def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(signed_in(request), request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and other browsers are signed out.")
        return redirect("accounts:profile")
    context = {"title": "Change your password", "form": form, "cancel_url": reverse("accounts:profile")}
    return render(request, "ui/form_page.html", context)
