"""Banks, their editors and their files."""

from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.permissions import require_teacher, signed_in
from question_bank.api import serializers as shapes
from question_bank.format.loading import item_schema
from question_bank.lookup import find_bank, find_file
from question_bank.models import Bank, BankFile
from question_bank.permissions import require_bank_access
from question_bank.store import banks, transfer
from question_bank.store.archives import read_uploads
from question_bank.store.search import list_banks
from ui.api import validated
from ui.downloads import download


class Banks(generics.ListAPIView[Bank]):
    """The banks that the caller edits, and the bundled one."""

    serializer_class = shapes.BankSerializer
    queryset = Bank.objects.none()

    def get_queryset(self) -> QuerySet[Bank]:
        require_bank_access(signed_in(self.request))
        return list_banks(signed_in(self.request))

    @extend_schema(responses={201: shapes.BankSerializer})
    def post(self, request: Request) -> Response:
        """Make a bank."""
        require_teacher(signed_in(request))
        bank = banks.make_bank(signed_in(request), **validated(shapes.BankSerializer, request.data))
        return Response(shapes.BankSerializer(bank).data, status=201)


class OneBank(APIView):
    serializer_class = shapes.BankSerializer

    def get(self, request: Request, pk: int) -> Response:
        """A bank."""
        return Response(shapes.BankSerializer(find_bank(request, pk)).data)

    def patch(self, request: Request, pk: int) -> Response:
        """Change a bank's name or description."""
        bank = find_bank(request, pk, to_edit=True)
        changes = validated(shapes.BankSerializer, request.data, partial=True)
        banks.describe_bank(signed_in(request), bank, **{"name": bank.name, "description": bank.description} | changes)
        return Response(shapes.BankSerializer(bank).data)

    def delete(self, request: Request, pk: int) -> Response:
        """Delete a bank that has no items."""
        banks.delete_bank(signed_in(request), find_bank(request, pk))
        return Response(status=204)


class Editors(generics.ListAPIView[User]):
    """A bank's editors."""

    serializer_class = shapes.BankEditorSerializer
    queryset = User.objects.none()

    def get_queryset(self) -> QuerySet[User]:
        return find_bank(self.request, self.kwargs["pk"]).editors.order_by("username")

    @extend_schema(request=shapes.NewEditorSerializer, responses={201: shapes.BankEditorSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Add an editor."""
        bank = find_bank(request, pk, to_edit=True)
        editor = banks.add_editor(signed_in(request), bank, **validated(shapes.NewEditorSerializer, request.data))
        return Response(shapes.BankEditorSerializer(editor).data, status=201)


class Editor(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, editor_id: int) -> Response:
        """Remove an editor, unless they are the last."""
        banks.remove_editor(signed_in(request), find_bank(request, pk), editor_id)
        return Response(status=204)


class Import(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=shapes.BankImportSerializer, responses=shapes.BankImportedSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Load YAML, CSV and zip files, all or nothing. One that differs from the stored one needs `replace`."""
        bank, sent = find_bank(request, pk, to_edit=True), validated(shapes.BankImportSerializer, request.data)
        report = transfer.import_files(signed_in(request), bank, read_uploads(sent["files"]), replace=sent["replace"])
        return Response(asdict(report))


class Export(APIView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The bank as plain files, in a zip archive."""
        return download(*transfer.export_archive(find_bank(request, pk)), "application/zip")


class Files(generics.ListAPIView[BankFile]):
    """A bank's catalogues, data and ready-made assignments."""

    serializer_class = shapes.BankFileSerializer
    queryset = BankFile.objects.none()

    def get_queryset(self) -> QuerySet[BankFile]:
        return find_bank(self.request, self.kwargs["pk"]).files.order_by("path")


class File(APIView):
    serializer_class = shapes.BankFileTextSerializer

    def get(self, request: Request, pk: int, path: str) -> Response:
        """A file's text."""
        file = find_file(request, pk, path)
        return Response({"text": file.blob.text, "digest": file.blob.digest})

    def put(self, request: Request, pk: int, path: str) -> Response:
        """Write a file. Each item that this changes gets a new version."""
        bank, sent = find_bank(request, pk, to_edit=True), validated(shapes.BankFileTextSerializer, request.data)
        transfer.save_file(signed_in(request), bank, path, sent["text"], base=sent["digest"])
        return self.get(request, pk, path)

    @extend_schema(parameters=[OpenApiParameter("digest", required=True)], responses={204: None})
    def delete(self, request: Request, pk: int, path: str) -> Response:
        """Remove a file that no item needs."""
        bank = find_file(request, pk, path).bank
        transfer.save_file(signed_in(request), bank, path, None, base=request.query_params.get("digest", ""))
        return Response(status=204)


class ReadyMadeAssignments(generics.ListAPIView[Bank]):
    """The assignments that come with a bank."""

    serializer_class = shapes.ReadyMadeSerializer
    queryset = Bank.objects.none()

    def get_queryset(self) -> Any:
        return banks.ready_made_assignments(find_bank(self.request, self.kwargs["pk"]))


class Schema(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """The JSON Schema of an item file."""
        return Response(item_schema())
