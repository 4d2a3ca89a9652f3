"""Items, their versions, and trying them before they are set."""

from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import signed_in
from question_bank.api import serializers as shapes
from question_bank.authoring.preview import Draft, Tried, Try
from question_bank.lookup import find_bank, find_item, find_trial, find_version
from question_bank.models import Item, ItemVersion
from question_bank.permissions import require_bank_access, visible_items
from question_bank.store import editing, trials
from question_bank.store.loading import load_draft
from question_bank.store.search import search_items
from question_bank.store.versions import changes_in
from ui.api import JobSerializer, started, validated
from ui.errors import Refusal
from ui.models import Job


class Items(generics.ListAPIView[Item]):
    serializer_class = shapes.BankItemSerializer
    queryset = Item.objects.none()

    def get_queryset(self) -> QuerySet[Item]:
        require_bank_access(signed_in(self.request))
        filters = validated(shapes.ItemSearchSerializer, self.request.query_params)
        if "bank" in filters:
            filters["bank"] = find_bank(self.request, filters["bank"])
        return search_items(signed_in(self.request), **filters)

    @extend_schema(parameters=[shapes.ItemSearchSerializer])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Search the items of the caller's banks."""
        return self.list(request)


class NewItem(APIView):
    @extend_schema(request=shapes.NewItemSerializer, responses={201: shapes.WholeItemSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Add an item to a bank."""
        bank = find_bank(request, pk, to_edit=True)
        item = editing.add_item(signed_in(request), bank, **validated(shapes.NewItemSerializer, request.data))
        return Response(shapes.WholeItemSerializer(item).data, status=201)


class OneItem(APIView):
    @extend_schema(responses=shapes.WholeItemSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """An item, with the text of its latest version."""
        return Response(shapes.WholeItemSerializer(find_item(request, pk)).data)

    @extend_schema(request=shapes.RetirementSerializer, responses=shapes.WholeItemSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """Retire an item, or bring it back."""
        item = find_item(request, pk, to_edit=True)
        editing.retire_item(signed_in(request), item, **validated(shapes.RetirementSerializer, request.data))
        return Response(shapes.WholeItemSerializer(item).data)


class Copies(APIView):
    @extend_schema(request=shapes.ItemCopySerializer, responses={201: shapes.WholeItemSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Copy an item into a bank that the caller edits."""
        item = find_item(request, pk)
        bank = find_bank(request, validated(shapes.ItemCopySerializer, request.data)["bank"])
        return Response(shapes.WholeItemSerializer(editing.copy_item(signed_in(request), item, bank)).data, status=201)


class Versions(generics.ListAPIView[ItemVersion]):
    """An item's history, newest first."""

    serializer_class = shapes.ItemVersionSerializer
    queryset = ItemVersion.objects.none()

    def get_queryset(self) -> QuerySet[ItemVersion]:
        return find_item(self.request, self.kwargs["pk"]).versions.defer("source", "catalogue").order_by("-number")

    @extend_schema(request=shapes.NewVersionSerializer, responses={201: shapes.ItemSourceSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Save a new version. Published assignments keep theirs."""
        item = find_item(request, pk, to_edit=True)
        version = editing.save_item(signed_in(request), item, **validated(shapes.NewVersionSerializer, request.data))
        return Response(shapes.ItemSourceSerializer(version).data, status=201)


class Version(APIView):
    @extend_schema(responses=shapes.ItemSourceSerializer)
    def get(self, request: Request, pk: int, number: int) -> Response:
        """One version, with its text."""
        return Response(shapes.ItemSourceSerializer(find_version(request, pk, number)).data)


class Changes(APIView):
    @extend_schema(responses=shapes.ItemChangesSerializer)
    def get(self, request: Request, pk: int, number: int) -> Response:
        """How a version differs from the one before."""
        return Response(asdict(changes_in(find_version(request, pk, number))))


class Previews(APIView):
    @extend_schema(request=shapes.ItemTrySerializer, responses=shapes.ItemTriedSerializer)
    def post(self, request: Request) -> Response:
        """One variant of an item with its keys, and the verdicts on any answers. Nothing is stored."""
        draft, sent = _draft(request, shapes.ItemTrySerializer)
        tried, job = trials.try_answers(signed_in(request), Try(draft=draft, with_data=True, **sent))
        return Response(_told(tried) | ({"job": job.pk} if job else {}))


class Surveys(APIView):
    @extend_schema(request=shapes.ItemSurveySerializer, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Have a worker certify many variants. The report comes at item-trials/{id}/."""
        draft, sent = _draft(request, shapes.ItemSurveySerializer)
        return started(trials.start_survey(signed_in(request), draft, sent["count"]))


class Trial(APIView):
    @extend_schema(responses={200: shapes.ItemTriedSerializer, 202: JobSerializer})
    def get(self, request: Request, pk: UUID) -> Response:
        """A certification report, or the verdicts on previewed code; 202 until a worker has them."""
        job = find_trial(request, pk)
        if job.status == Job.Status.FAILED:
            raise Refusal(job.message)
        tried = trials.result_of(job)
        return Response(_told(tried)) if tried else started(job)


def _draft(request: Request, shape: type[shapes.ItemDraftSerializer]) -> tuple[Draft, dict[str, Any]]:
    require_bank_access(signed_in(request))
    sent = validated(shape, request.data)
    if "version" in sent:
        versions = ItemVersion.objects.filter(item__in=visible_items(signed_in(request)))
        return load_draft(get_object_or_404(versions, pk=sent.pop("version")).pk), sent
    return trials.draft_in(find_bank(request, sent.pop("bank")), sent.pop("source")), sent


def _told(tried: Tried) -> dict[str, Any]:
    told = tried.model_dump(mode="json", exclude={"passages": True, "readings": True, "staff": {"student": {"blocks"}}})
    return told | {"html": "".join(passage.html for passage in tried.passages if passage.program in ("", "lme4"))}
