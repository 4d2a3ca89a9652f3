"""The people of a course, roster import and invitations."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import signed_in
from courses import invitations, listing, people, permissions
from courses.api.fields import IdWithin
from courses.models import Enrolment, Role
from courses.rosters.importing import MOST_IN_A_REQUEST, hold_for_preview, import_roster, start_import
from courses.rosters.plan import plan_import
from courses.rosters.reading import read_given
from ui.api import JobSerializer, View, gone, started, validated


class PersonSerializer(serializers.ModelSerializer[Enrolment]):
    sections = IdWithin("course", "sections", many=True, required=False)
    status = serializers.SerializerMethodField()

    class Meta:
        model = Enrolment
        fields = [
            *("id", "role", "name", "email", "username", "student_id", "sections", "limited_to_sections"),
            *("extra_time_percent", "status"),
        ]
        read_only_fields = ["limited_to_sections"]

    def get_status(self, person: Enrolment) -> str:
        return listing.status_of(person)


class PeopleQuery(serializers.Serializer[None]):
    text = serializers.CharField(required=False, allow_blank=True)
    role = serializers.ChoiceField(Role.choices, required=False)
    section = serializers.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    dropped = serializers.BooleanField(default=False)


class People(View):
    serializer_class = PersonSerializer

    @extend_schema(operation_id="courses_people_list", parameters=[PeopleQuery], responses=PersonSerializer(many=True))
    def get(self, request: Request, course_id: int) -> Response:
        everyone = permissions.visible_people(permissions.staff(request.user, course_id))
        return self.many(listing.listed(everyone, **validated(PeopleQuery, request.query_params)))

    @extend_schema(responses={201: PersonSerializer})
    def post(self, request: Request, course_id: int) -> Response:
        """Add one person by email or username, making an account if they have none."""
        membership = permissions.instructor(request.user, course_id)
        added = people.add_person(membership.course, membership.user, **self.read(course=membership.course))
        return self.one(permissions.person(membership, added.pk), 201)


class OnePerson(View):
    serializer_class = PersonSerializer

    def get(self, request: Request, course_id: int, pk: int) -> Response:
        return self.one(permissions.person(permissions.staff(request.user, course_id), pk))

    def patch(self, request: Request, course_id: int, pk: int) -> Response:
        membership = permissions.instructor(request.user, course_id)
        people.change_person(permissions.person(membership, pk), **self.read(course=membership.course))
        return self.one(permissions.person(membership, pk))

    def delete(self, request: Request, course_id: int, pk: int) -> Response:
        """Drop them from the course. Their work is kept."""
        people.drop(permissions.person(permissions.instructor(request.user, course_id), pk))
        return gone()


class Restoration(View):
    serializer_class = PersonSerializer

    @extend_schema(request=None)
    def post(self, request: Request, course_id: int, pk: int) -> Response:
        """Bring back someone who was dropped."""
        returning = permissions.person(permissions.instructor(request.user, course_id), pk)
        people.restore(returning)
        return self.one(returning)


class RosterSerializer(serializers.Serializer[None]):
    file = serializers.FileField(required=False)
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="A pasted list, in place of a file.")
    apply = serializers.BooleanField(default=False, help_text="Without it, this is a preview and nothing changes.")
    drop_missing = serializers.BooleanField(default=False)


class RosterLineSerializer(serializers.Serializer[None]):
    action = serializers.CharField(help_text="added, changed, missing or staff")
    name = serializers.CharField(source="who.name")
    email = serializers.CharField(source="who.email")
    username = serializers.CharField(source="who.username")
    student_id = serializers.CharField(source="who.student_id")
    note = serializers.CharField()


class RosterPlanSerializer(serializers.Serializer[None]):
    applied = serializers.BooleanField()
    unchanged = serializers.IntegerField()
    people = RosterLineSerializer(many=True)


class Roster(View):
    serializer_class = RosterPlanSerializer

    @extend_schema(request=RosterSerializer, responses={200: RosterPlanSerializer, 202: JobSerializer})
    def post(self, request: Request, course_id: int) -> Response:
        """Preview a roster or, with `apply`, import it: all of it or none. Over 1,000 people are imported by a job."""
        membership = permissions.instructor(request.user, course_id)
        given = self.read(RosterSerializer)
        listed = read_given(given.get("file"), given.get("text", ""))
        if given["apply"] and len(listed) > MOST_IN_A_REQUEST:
            upload = hold_for_preview(membership.course, listed)
            return started(start_import(upload, membership.user, drop_missing=given["drop_missing"]))
        if given["apply"]:
            plan = import_roster(membership.course, membership.user, listed, drop_missing=given["drop_missing"])
        else:
            plan = plan_import(membership.course, listed)
        return self.one({"applied": given["apply"], "unchanged": plan.unchanged, "people": plan.lines()})


class InviteesSerializer(serializers.Serializer[None]):
    enrolment = IdWithin("course", "enrolments", required=False, help_text="One person. Default: all who are waiting.")
    section = IdWithin("course", "sections", required=False)
    again = serializers.BooleanField(default=False, help_text="Include people who were invited before.")


class SlipSerializer(serializers.Serializer[None]):
    enrolment = serializers.IntegerField(source="enrolment.pk")
    name = serializers.CharField(source="enrolment.name")
    login = serializers.CharField()
    password_link = serializers.CharField()
    joining_link = serializers.CharField()


class SheetSerializer(serializers.Serializer[None]):
    slips = SlipSerializer(many=True)


class Invitations(View):
    @extend_schema(request=InviteesSerializer, responses={202: JobSerializer})
    def post(self, request: Request, course_id: int) -> Response:
        """Mail invitations."""
        membership = permissions.instructor(request.user, course_id)
        invitees = invitations.invitees(membership, **self.read(InviteesSerializer, course=membership.course))
        return started(invitations.send_invitations(membership, invitees, invitations.site_url(request)))


class Links(View):
    serializer_class = SheetSerializer

    @extend_schema(request=InviteesSerializer, responses={201: SheetSerializer})
    def post(self, request: Request, course_id: int) -> Response:
        """Make one-time links to hand out. They replace these people's earlier ones, and are shown only now."""
        membership = permissions.instructor(request.user, course_id)
        invitees = invitations.invitees(membership, **self.read(InviteesSerializer, course=membership.course))
        return self.one({"slips": invitations.print_links(membership, invitees, invitations.site_url(request))}, 201)


class JoiningSerializer(serializers.Serializer[None]):
    code = serializers.CharField(write_only=True, help_text="The last part of the joining link.")
    course = serializers.IntegerField(source="course_id", read_only=True)


class Joining(View):
    serializer_class = JoiningSerializer

    def post(self, request: Request) -> Response:
        """Use a joining link."""
        return self.one(invitations.join_course(signed_in(request), **self.read()))
