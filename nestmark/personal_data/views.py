"""Export and erasure for administrators, as pages and in the API."""

from dataclasses import asdict

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from courses.models import Course
from nestmark.permissions import administered_account
from nestmark.personal_data.erasing import erase_person, submissions_of
from nestmark.personal_data.exporting import export_person
from ui.api import validated
from ui.downloads import download
from ui.errors import shown_on


class ErasureForm(forms.Form):
    confirm = forms.CharField(label="Type their username to confirm", widget=forms.TextInput({"autocomplete": "off"}))


def data_page(request: HttpRequest, pk: int) -> HttpResponse:
    account, form = administered_account(request, pk), ErasureForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            # The message may be kept in the administrator's session, so it does not name the person.
            messages.success(request, str(erase_person(account, form.cleaned_data["confirm"])))
            return redirect("accounts:accounts")
    courses = Course.objects.filter(enrolments__user=account).distinct()
    context = {"account": account, "form": form, "courses": courses, "submissions": submissions_of(account)}
    return render(request, "nestmark/personal_data.html", context)


@require_safe
def data_file(request: HttpRequest, pk: int) -> HttpResponse:
    account = administered_account(request, pk)
    return download(export_person(account), f"{account.username}.json", "application/json")


class PersonalData(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """For administrators: all that the site holds about one person, with marks that are not yet released."""
        return data_file(request, pk)


class ErasureSerializer(serializers.Serializer[None]):
    confirm = serializers.CharField(write_only=True, help_text="The account's username.")
    rows = serializers.IntegerField(read_only=True)
    other_accounts = serializers.ListField(child=serializers.CharField(), read_only=True)
    rewritten = serializers.IntegerField(read_only=True, help_text="Other records that named them, and no longer do.")
    still_named_in = serializers.ListField(child=serializers.CharField(), read_only=True)
    has_namesake = serializers.BooleanField(read_only=True, help_text="A name or id that they share was left.")


class Erasure(APIView):
    @extend_schema(request=ErasureSerializer, responses=ErasureSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """For administrators: delete one person's account, work and marks, in every course. There is no undo."""
        account = administered_account(request, pk)
        return Response(asdict(erase_person(account, validated(ErasureSerializer, request.data)["confirm"])))
