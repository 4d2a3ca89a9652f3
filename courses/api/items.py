"""An assignment's items and pools."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from courses import assignment_items, permissions
from courses.allocation import items_of
from courses.api.fields import IdWithin
from courses.models import AssignmentItem, Pool
from ui.api import View, gone


class AssignmentItemSerializer(serializers.ModelSerializer[AssignmentItem]):
    item = serializers.IntegerField(
        source="version.item_id", min_value=1, max_value=2**63 - 1, read_only=True, help_text="Its id in the bank."
    )
    title = serializers.CharField(source="version.title", read_only=True)
    version = serializers.IntegerField(source="version.number", read_only=True)
    pool = IdWithin("assignment", "pools", required=False, allow_null=True)
    latest_version = serializers.BooleanField(write_only=True, required=False, help_text="Move to the bank's latest.")

    class Meta:
        model = AssignmentItem
        fields = [
            *("id", "item", "title", "version", "position", "points", "attempt_limit", "pool"),
            *("problem", "warning", "latest_version"),
        ]
        read_only_fields = ["problem", "warning"]


class NewAssignmentItemSerializer(serializers.Serializer[None]):
    item = serializers.IntegerField(min_value=1, max_value=2**63 - 1, help_text="Its id in the bank.")
    points = serializers.DecimalField(6, 2, required=False, help_text="Default: the sum of its parts.")


class PoolSerializer(serializers.ModelSerializer[Pool]):
    items = IdWithin("assignment", "items", many=True)

    class Meta:
        model = Pool
        fields = ["id", "name", "draw", "items"]
        extra_kwargs = {"draw": {"required": True}}


class Items(View):
    serializer_class = AssignmentItemSerializer

    @extend_schema(responses=AssignmentItemSerializer(many=True))
    def get(self, request: Request, assignment_id: int) -> Response:
        return self.many(items_of(permissions.staff_assignment(request.user, assignment_id)[0]))

    @extend_schema(request=NewAssignmentItemSerializer, responses={201: AssignmentItemSerializer})
    def post(self, request: Request, assignment_id: int) -> Response:
        """Add the latest version of a bank's item to a draft."""
        assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
        given = self.read(NewAssignmentItemSerializer)
        versions = permissions.usable_versions(membership.user, [given["item"]])
        return self.one(assignment_items.add_items(assignment, versions, given.get("points"))[0], 201)


class OneItem(View):
    serializer_class = AssignmentItemSerializer

    def patch(self, request: Request, assignment_id: int, pk: int) -> Response:
        assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
        item = get_object_or_404(assignment.items, pk=pk)
        changes = self.read(assignment=assignment)
        if changes.pop("latest_version", False):
            [changes["version"]] = permissions.usable_versions(membership.user, [item.version.item_id])
        return self.one(assignment_items.change_item(item, **changes))

    def delete(self, request: Request, assignment_id: int, pk: int) -> Response:
        assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
        assignment_items.remove_item(get_object_or_404(assignment.items, pk=pk))
        return gone()


class Pools(View):
    serializer_class = PoolSerializer

    @extend_schema(responses=PoolSerializer(many=True))
    def get(self, request: Request, assignment_id: int) -> Response:
        return self.many(permissions.staff_assignment(request.user, assignment_id)[0].pools.prefetch_related("items"))

    @extend_schema(responses={201: PoolSerializer})
    def post(self, request: Request, assignment_id: int) -> Response:
        """Gather some of a draft's items into a pool, from which each student is given `draw`."""
        assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
        return self.one(assignment_items.make_pool(assignment, **self.read(assignment=assignment)), 201)


class OnePool(View):
    serializer_class = PoolSerializer

    def delete(self, request: Request, assignment_id: int, pk: int) -> Response:
        """Dissolve the pool. Its items stay."""
        assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
        assignment_items.dissolve_pool(get_object_or_404(assignment.pools, pk=pk))
        return gone()
