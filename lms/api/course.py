from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import signed_in
from courses.permissions import instructor, staff
from lms import permissions
from lms.lti import linking, matches, rosters
from lms.models import Column, CourseLink, Delivery, Member
from lms.scores import overview, sending
from ui.api import JobSerializer, View, gone, started
from ui.errors import Refusal


class LinkingCodeSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()


class PlatformLinkSerializer(serializers.ModelSerializer[CourseLink]):
    platform = serializers.CharField(source="platform.name")
    problem = serializers.CharField(source="platform.problem")
    job = JobSerializer(allow_null=True)

    class Meta:
        model = CourseLink
        fields = ["id", "title", "platform", "problem", "job"]


class RosterSyncSerializer(serializers.Serializer[Any]):
    drop = serializers.BooleanField(default=False, help_text="Drop those whom the platform no longer lists.")


class PlatformColumnSerializer(serializers.ModelSerializer[Column]):
    delivered = serializers.IntegerField()
    waiting = serializers.IntegerField()
    refused = serializers.IntegerField()
    held = serializers.IntegerField()

    class Meta:
        model = Column
        fields = ["id", "link", "title", "assignment", "delivered", "waiting", "refused", "held"]


class ColumnSourceSerializer(serializers.Serializer[Any]):
    assignment = serializers.IntegerField(allow_null=True, help_text="Null: send nothing to this column.")


class RosterMatchSerializer(serializers.ModelSerializer[Member]):
    class Meta:
        model = Member
        fields = ["id", "name", "email", "student_id", "enrolment", "match"]


class MatchDecisionSerializer(serializers.Serializer[Any]):
    same = serializers.BooleanField()


class ConfirmedMatchesSerializer(serializers.Serializer[Any]):
    confirmed = serializers.IntegerField()
    refusals = serializers.ListField(child=serializers.CharField())


class DeliverySerializer(serializers.ModelSerializer[Delivery]):
    enrolment = serializers.IntegerField(source="member.enrolment_id")

    class Meta:
        model = Delivery
        fields = ["column", "enrolment", "state", "reason", "points", "out_of", "sent_points", "tries", "due_at"]


class ResendSerializer(serializers.Serializer[Any]):
    everything = serializers.BooleanField(default=False, write_only=True, help_text="Delivered scores too.")
    queued = serializers.IntegerField(read_only=True)


class LinkingCode(View):
    serializer_class = LinkingCodeSerializer

    def get(self, request: Request, course_id: int) -> Response:
        """A code, good for an hour, that links this course from inside a platform's assignment picker."""
        return self.one({"code": linking.linking_code(instructor(request.user, course_id))})


class Links(View):
    serializer_class = PlatformLinkSerializer

    @extend_schema(responses=PlatformLinkSerializer(many=True))
    def get(self, request: Request, course_id: int) -> Response:
        return self.many(staff(request.user, course_id).course.platform_links.select_related("platform", "job"))


class OneLink(View):
    serializer_class = PlatformLinkSerializer

    def delete(self, request: Request, course_id: int, pk: int) -> Response:
        """Unlink the platform's course. Its people and their work stay."""
        permissions.link(signed_in(request), course_id, pk).delete()
        return gone()


class Sync(View):
    serializer_class = RosterSyncSerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, course_id: int, pk: int) -> Response:
        """Read the platform's roster."""
        user = signed_in(request)
        return started(rosters.start_sync(permissions.link(user, course_id, pk), user, **self.read()))


class Columns(View):
    serializer_class = PlatformColumnSerializer

    @extend_schema(responses=PlatformColumnSerializer(many=True))
    def get(self, request: Request, course_id: int) -> Response:
        return self.many(overview.counted_columns(staff(request.user, course_id)))


class OneColumn(View):
    serializer_class = ColumnSourceSerializer

    @extend_schema(responses={204: None})
    def put(self, request: Request, course_id: int, pk: int) -> Response:
        """Choose the assignment whose scores go to this column of the platform's gradebook."""
        column, number = permissions.column(signed_in(request), course_id, pk), self.read()["assignment"]
        assignment = linking.assignment_numbered(column.link.course, str(number))
        if number is not None and assignment is None:
            raise Refusal("That assignment is not in this course.")
        linking.point_column(column, assignment)
        return gone()


class Matches(View):
    serializer_class = RosterMatchSerializer

    @extend_schema(responses=RosterMatchSerializer(many=True))
    def get(self, request: Request, course_id: int) -> Response:
        """The platform's students who have the email or student id of the enrolment `match`."""
        return self.many(matches.open_matches(instructor(request.user, course_id).course))

    @extend_schema(request=None, responses=ConfirmedMatchesSerializer)
    def post(self, request: Request, course_id: int) -> Response:
        """Confirm every match that nobody else claims, and whose roster account has never been used."""
        confirmed, refusals = matches.confirm_unused_matches(instructor(request.user, course_id).course)
        return Response({"confirmed": confirmed, "refusals": refusals})


class OneMatch(View):
    serializer_class = MatchDecisionSerializer

    @extend_schema(responses={204: None})
    def put(self, request: Request, course_id: int, pk: int) -> Response:
        member = permissions.match(signed_in(request), course_id, pk)
        (matches.confirm_match if self.read()["same"] else matches.reject_match)(member)
        return gone()


class Undelivered(View):
    serializer_class = DeliverySerializer

    @extend_schema(responses=DeliverySerializer(many=True))
    def get(self, request: Request, course_id: int) -> Response:
        """The scores that have not reached the platform, and why."""
        return self.many(overview.undelivered(staff(request.user, course_id)))


class Resend(View):
    serializer_class = ResendSerializer

    def post(self, request: Request, course_id: int) -> Response:
        columns = overview.columns_of(instructor(request.user, course_id).course)
        return self.one({"queued": sending.send_again(columns, **self.read())})
