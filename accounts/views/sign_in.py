import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import links, passwords
from accounts.forms import NewPasswordForm, ResetForm, SignInForm
from accounts.models import User
from ui import mail
from ui.errors import shown_on

BROWSER_COOKIE = "known_browser"


def _enter(request: HttpRequest, user: User, next_url: str = "/") -> HttpResponse:
    auth.login(request, user)
    response = redirect(next_url)
    response.set_signed_cookie(
        BROWSER_COOKIE,
        f"{user.pk}:{secrets.token_hex(8)}",
        max_age=timedelta(days=365),
        httponly=True,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
    return response


@login_not_required
def sign_in(request: HttpRequest) -> HttpResponse:
    next_url = request.GET.get("next", "/")
    if not (next_url.startswith("/") and url_has_allowed_host_and_scheme(next_url, None)):
        next_url = "/"
    form = SignInForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            browser = request.get_signed_cookie(BROWSER_COOKIE, "") or ""
            return _enter(request, passwords.check_password(**form.cleaned_data, known_browser=browser), next_url)
    return render(request, "accounts/sign_in.html", {"form": form, "next": next_url, "provider": settings.OIDC_NAME})


@login_not_required
def reset(request: HttpRequest) -> HttpResponse:
    title = "Forgotten password"
    if not mail.can_send():
        message = "This site sends no mail. Ask its administrator, or your instructor, for a one-time link."
        return render(request, "ui/error.html", {"title": title, "message": message})
    form = ResetForm(request.POST or None)
    if form.is_valid():
        passwords.request_reset(form.cleaned_data["login"], links.absolute("/", request))
        messages.success(request, "If that account has an email address, a link is on its way.")
        return redirect("account_login")
    return render(request, "ui/form_page.html", {"title": title, "form": form, "submit": "Mail me a link"})


@login_not_required
def welcome(request: HttpRequest, secret: str) -> HttpResponse:
    link = links.find_link(secret)
    form = NewPasswordForm(link.user, request.POST or None)
    if form.is_valid():
        return _enter(request, links.use_link(link, form.cleaned_data["new_password1"]))
    intro = f"Welcome, {link.user.display_name}. From now on you sign in as {link.user.username}, with this password."
    context = {"title": "Choose your password", "intro": intro, "form": form, "submit": "Save and sign in"}
    return render(request, "ui/form_page.html", context)
