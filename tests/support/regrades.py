"""Regrades, taken through their preview as an instructor would."""

from grading.models import Proposal
from grading.regrade import proposals
from grading.regrade.editing import Edit, PartEdit
from tests.support.grading import TWO_SUMS

MISKEYED = TWO_SUMS.replace("key: 2 * n", "key: 4 * n")


class Regrader:
    def __init__(self, user, run_tasks):
        self.user, self.run_tasks = user, run_tasks

    def preview(self, question, source=None, *, reason="", no_score_falls=True, from_bank=False, **parts):
        edit = Edit({part: PartEdit(**fields) for part, fields in parts.items()}, source, from_bank)
        item = question.assignment_item
        return self.settled(proposals.propose(self.user, item, edit, reason=reason, no_score_falls=no_score_falls))

    def apply(self, proposal):
        proposals.apply(self.user, proposal)
        return self.settled(proposal)

    def __call__(self, question, source=None, **edit):
        return self.apply(self.preview(question, source, **edit))

    def undo(self, proposal):
        return self.apply(self.settled(proposals.propose_undo(self.user, proposal)))

    def settled(self, proposal):
        self.run_tasks()
        return Proposal.objects.get(pk=proposal.pk)
