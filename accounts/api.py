from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import administration, tokens
from accounts.links import absolute
from accounts.models import ApiToken, User
from accounts.permissions import require_administrator, signed_in
from ui.api import validated


class AccountSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["id", "username", "email", "name", "can_teach", "is_superuser", "is_active"]
        read_only_fields = ["username"]


class InstructorSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=300)
    email = serializers.EmailField(max_length=254, required=False)
    username = serializers.CharField(max_length=254, required=False)


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at"]
        read_only_fields = ["created_at"]


class Me(APIView):
    @extend_schema(responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        """Whose token this is."""
        return Response(AccountSerializer(signed_in(request)).data)


class Tokens(generics.ListAPIView[ApiToken]):
    """The caller's API tokens."""

    serializer_class = TokenSerializer
    queryset = ApiToken.objects.none()

    def get_queryset(self) -> QuerySet[ApiToken]:
        return signed_in(self.request).api_tokens.all()

    @extend_schema(responses={201: inline_serializer("NewToken", {"token": serializers.CharField()})})
    def post(self, request: Request) -> Response:
        """Make a token, which is shown this once."""
        name = validated(TokenSerializer, request.data)["name"]
        return Response({"token": tokens.issue_token(signed_in(request), name)}, status=201)


class Token(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Revoke a token."""
        tokens.revoke_token(signed_in(request), pk)
        return Response(status=204)


class AccountsView(generics.GenericAPIView[User]):
    serializer_class = AccountSerializer
    queryset = User.objects.none()

    def get_queryset(self) -> QuerySet[User]:
        return administration.find_accounts(signed_in(self.request), self.request.query_params.get("search", ""))


class Accounts(AccountsView, generics.ListAPIView[User]):
    @extend_schema(parameters=[OpenApiParameter("search")])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Every account, for site administrators."""
        return self.list(request)

    @extend_schema(request=InstructorSerializer, responses={201: AccountSerializer})
    def post(self, request: Request) -> Response:
        """Add an instructor."""
        require_administrator(signed_in(request))
        user = administration.add_instructor(signed_in(request), **validated(InstructorSerializer, request.data))
        return Response(AccountSerializer(user).data, status=201)


class Account(AccountsView, generics.RetrieveAPIView[User]):
    def patch(self, request: Request, pk: int) -> Response:
        """Change an account's name, address or rights."""
        user = self.get_object()
        changes = validated(AccountSerializer, request.data, instance=user, partial=True)
        return Response(AccountSerializer(administration.change_account(signed_in(request), user, **changes)).data)


class AccountLink(AccountsView):
    @extend_schema(request=None, responses={201: inline_serializer("OneTimeLink", {"url": serializers.URLField()})})
    def post(self, request: Request, pk: int) -> Response:
        """A one-time link on which the account's holder chooses a password."""
        path = administration.issue_reset_link(signed_in(request), get_object_or_404(self.get_queryset(), pk=pk))
        return Response({"url": absolute(path, request)}, status=201)
