from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import require_administrator, signed_in
from lms import permissions
from lms.lti import keys, registration
from lms.models import Platform, ToolKey
from ui.api import View, gone


class PlatformSerializer(serializers.ModelSerializer[Platform]):
    class Meta:
        model = Platform
        fields = ["id", *registration.SETTINGS, "problem"]
        read_only_fields = ["problem"]
        extra_kwargs = {name: {"required": False, "allow_blank": True} for name in registration.ENDPOINTS}
        validators: list[Any] = []


class ToolKeySerializer(serializers.ModelSerializer[ToolKey]):
    class Meta:
        model = ToolKey
        fields = ["kid", "signs_from"]


class ToolSerializer(serializers.Serializer[Any]):
    addresses = serializers.DictField(child=serializers.URLField())
    keys = ToolKeySerializer(many=True)


class KeyRotationSerializer(serializers.Serializer[Any]):
    at_once = serializers.BooleanField(default=False, help_text="For a key that has leaked: withdraw all others now.")


class Platforms(View):
    serializer_class = PlatformSerializer

    @extend_schema(responses=PlatformSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The registered learning platforms. For administrators."""
        return self.many(permissions.platforms(signed_in(request)))

    @extend_schema(responses={201: PlatformSerializer})
    def post(self, request: Request) -> Response:
        require_administrator(signed_in(request))
        return self.one(registration.save_platform(Platform(), **self.read()), 201)


class OnePlatform(View):
    serializer_class = PlatformSerializer

    def get(self, request: Request, pk: int) -> Response:
        return self.one(permissions.platform(signed_in(request), pk))

    def patch(self, request: Request, pk: int) -> Response:
        return self.one(registration.save_platform(permissions.platform(signed_in(request), pk), **self.read()))

    def delete(self, request: Request, pk: int) -> Response:
        registration.remove_platform(permissions.platform(signed_in(request), pk))
        return gone()


class Tool(View):
    serializer_class = ToolSerializer

    def get(self, request: Request) -> Response:
        """The addresses to give a platform, and this site's keys."""
        require_administrator(signed_in(request))
        return self.one({"addresses": asdict(registration.ToolAddresses.of(request)), "keys": keys.published_keys()})


class Rotation(View):
    serializer_class = ToolKeySerializer

    @extend_schema(request=KeyRotationSerializer, responses={201: ToolKeySerializer})
    def post(self, request: Request) -> Response:
        """Rotate this site's signing key."""
        require_administrator(signed_in(request))
        return self.one(keys.rotate_key(**self.read(KeyRotationSerializer)), 201)
