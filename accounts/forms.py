from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms

PASSWORD_HELP = "At least 10 characters, and not a common password or your name."


def _login_field() -> forms.CharField:
    attributes = {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
    return forms.CharField(label="Username or email", max_length=254, widget=forms.TextInput(attributes))


class SignInForm(forms.Form):
    login = _login_field()
    password = forms.CharField(
        strip=False, max_length=1000, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )


class ResetForm(forms.Form):
    login = _login_field()


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = "The same again"
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    pass


class TokenForm(forms.Form):
    name = forms.CharField(label="Name of a new token", max_length=100)


class InstructorForm(forms.Form):
    name = forms.CharField(max_length=300)
    email = forms.EmailField(required=False, max_length=254)
    username = forms.CharField(required=False, max_length=254, help_text="Leave empty to use the email address.")


class AccountForm(forms.Form):
    name = forms.CharField(required=False, max_length=300)
    email = forms.EmailField(required=False, max_length=254)
    can_teach = forms.BooleanField(required=False, label="Can make courses and banks")
    is_superuser = forms.BooleanField(required=False, label="Site administrator")
    is_active = forms.BooleanField(required=False, label="Can sign in")
