"""Regrades in the API, for instructors."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import signed_in
from courses.permissions import instructor_assignment
from grading import permissions
from grading.models import Proposal
from grading.regrade import proposals
from grading.regrade.editing import Edit, PartEdit, editable_fields
from grading.regrade.reports import Report, proposals_in
from ui.api import JobSerializer, View, validated


class PartEditSerializer(s.Serializer[Any]):
    void = s.BooleanField(required=False)
    points = s.CharField(required=False, max_length=50, help_text="The part's weight within its question.")
    key = s.CharField(required=False, max_length=2000)
    tolerance = s.CharField(required=False, max_length=2000)
    also = s.CharField(required=False, max_length=2000, help_text="One more answer to accept.")
    accept = s.ListField(
        child=s.IntegerField(),
        required=False,
        max_length=40,
        help_text="More options of a choice, numbered as in the file.",
    )


class UndoSerializer(s.Serializer[Any]):
    reason = s.CharField(default="", allow_blank=True, help_text="Shown to the students concerned.")


class ProposeSerializer(UndoSerializer):
    item = s.IntegerField(min_value=1, max_value=2**53, help_text="The id of one of the assignment's items.")
    parts = s.DictField(child=PartEditSerializer(), default=dict, help_text="Edits, by part id.")
    file = s.CharField(default=None, allow_null=True, trim_whitespace=False, help_text="The item's corrected YAML.")
    from_bank = s.BooleanField(default=False, help_text="Start from the item's latest version in its bank.")
    no_score_falls = s.BooleanField(default=True)


class MarkingTermsSerializer(s.Serializer[Any]):
    file = s.CharField(help_text="The YAML in force.")
    voided = s.ListField(child=s.CharField())
    parts = s.DictField(child=s.DictField(child=s.CharField()), help_text="What can be edited without YAML.")


class RegradeCountsSerializer(s.Serializer[Any]):
    students = s.IntegerField(help_text="Who have opened the question.")
    rise = s.IntegerField()
    fall = s.IntegerField()
    protected = s.IntegerField(help_text="Scores that would have fallen.")
    problems = s.IntegerField()
    answers = s.IntegerField(help_text="Whose credit changes.")
    marked_by_people = s.IntegerField(help_text="Of those answers, the ones on which a person's mark stays.")
    attempts = s.IntegerField(help_text="Given back.")
    hints = s.IntegerField(help_text="Given back.")


class RegradeSerializer(s.Serializer[Any]):
    id = s.IntegerField(source="proposal.pk")
    item = s.IntegerField(source="proposal.assignment_item_id")
    state = s.ChoiceField(Proposal.State.values)
    job = JobSerializer(source="proposal.job", allow_null=True, help_text="Progress, and the reason for a refusal.")
    voided = s.ListField(child=s.CharField(), source="proposal.voided")
    no_score_falls = s.BooleanField(source="proposal.no_score_falls")
    reason = s.CharField(source="proposal.reason")
    undoes = s.IntegerField(source="proposal.undoes.proposal.pk", allow_null=True, default=None)
    author = s.CharField(source="proposal.author.display_name", allow_null=True, default=None)
    created_at = s.DateTimeField(source="proposal.created_at")
    can_undo = s.BooleanField()


class RegradeDetailSerializer(RegradeSerializer):
    file = s.CharField(source="proposal.version.source")
    counts = RegradeCountsSerializer(help_text="So far, while a job is running.")


class EffectSerializer(s.Serializer[Any]):
    student = s.IntegerField(source="question.enrolment_id")
    name = s.CharField(source="question.enrolment.name")
    question = s.IntegerField(source="question_id")
    before = s.FloatField(source="points_before")
    after = s.FloatField(source="points_after")
    kept = s.BooleanField(help_text="The score would have fallen, if that were allowed.")
    answers_changed = s.IntegerField()
    marked_by_people = s.IntegerField(source="by_people")
    attempts_back = s.IntegerField()
    hints_back = s.IntegerField()
    problem = s.CharField()


def _described(proposal: Proposal, status: int = 200) -> Response:
    return Response(RegradeDetailSerializer(Report(proposal)).data, status=status)


class MarkingTerms(APIView):
    @extend_schema(responses=MarkingTermsSerializer)
    def get(self, request: Request, item_id: int) -> Response:
        """How an assignment's item is marked now, after any regrades."""
        terms = proposals.terms_now(permissions.item_to_regrade(request.user, item_id)[0])
        return Response({"file": terms.version.source, "voided": terms.voided, "parts": editable_fields(terms.version)})


class Regrades(View):
    serializer_class = RegradeSerializer

    @extend_schema(responses=RegradeSerializer(many=True))
    def get(self, request: Request, assignment_id: int) -> Response:
        """An assignment's regrades and previews, newest first."""
        assignment, _ = instructor_assignment(request.user, assignment_id)
        return self.many([Report(proposal) for proposal in proposals_in(assignment)])

    @extend_schema(request=ProposeSerializer, responses={202: RegradeDetailSerializer})
    def post(self, request: Request, assignment_id: int) -> Response:
        """Start the preview of a regrade. Nothing changes until it is applied."""
        assignment, _ = instructor_assignment(request.user, assignment_id)
        sent = validated(ProposeSerializer, request.data)
        item = get_object_or_404(assignment.items, pk=sent["item"])
        edit = Edit({part: PartEdit(**each) for part, each in sent["parts"].items()}, sent["file"], sent["from_bank"])
        user = signed_in(request)
        proposal = proposals.propose(user, item, edit, reason=sent["reason"], no_score_falls=sent["no_score_falls"])
        return _described(proposal, 202)


class RegradeDetail(APIView):
    @extend_schema(responses=RegradeDetailSerializer)
    def get(self, request: Request, proposal_id: int) -> Response:
        return _described(permissions.own_proposal(request.user, proposal_id)[0])

    @extend_schema(responses={204: None})
    def delete(self, request: Request, proposal_id: int) -> Response:
        """Discard a preview."""
        proposals.discard(signed_in(request), permissions.own_proposal(request.user, proposal_id)[0])
        return Response(status=204)


class Effects(View):
    serializer_class = EffectSerializer

    @extend_schema(responses=EffectSerializer(many=True))
    def get(self, request: Request, proposal_id: int) -> Response:
        """The students whose marks would change or, once it is applied, did. Scores are in points."""
        return self.many(Report(permissions.own_proposal(request.user, proposal_id)[0]).concerned)


class Apply(APIView):
    @extend_schema(request=None, responses={202: RegradeDetailSerializer})
    def post(self, request: Request, proposal_id: int) -> Response:
        """Apply a regrade that is `ready`, or carry on with one that is `unfinished`."""
        proposal, _ = permissions.own_proposal(request.user, proposal_id)
        proposals.apply(signed_in(request), proposal)
        return _described(proposal, 202)


class Undo(APIView):
    @extend_schema(request=UndoSerializer, responses={202: RegradeDetailSerializer})
    def post(self, request: Request, proposal_id: int) -> Response:
        """Start the preview of an undo, which is then applied like any regrade."""
        proposal, _ = permissions.own_proposal(request.user, proposal_id)
        reason = validated(UndoSerializer, request.data)["reason"]
        return _described(proposals.propose_undo(signed_in(request), proposal, reason=reason), 202)
