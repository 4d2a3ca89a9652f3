"""An assignment's regrades, the form for a new one, and its preview and result."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.permissions import signed_in
from courses import frame
from courses.allocation import items_of
from courses.pages.rendering import posted
from courses.permissions import instructor_assignment
from grading import permissions
from grading.questions import latest_regrades
from grading.regrade import proposals
from grading.regrade.forms import CorrectionForm
from grading.regrade.reports import Report, proposals_in
from question_bank.display.question import view_of
from question_bank.models import KeyRevision
from question_bank.store.loading import load_question
from ui.errors import flashed, shown_on
from ui.paging import page_of


@require_safe
def regrades(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, viewer = instructor_assignment(request.user, assignment_id)
    items = items_of(assignment)
    latest = latest_regrades(items)
    page = page_of(request, proposals_in(assignment), size=15)
    context = {
        "assignment": assignment,
        "items": [(item, proposals.terms_after(item, latest.get(item.pk))) for item in items],
        "page": page,
        "reports": [Report(proposal) for proposal in page],
    }
    return render(request, "grading/regrade/list.html", context | frame.context(viewer))


@require_http_methods(["GET", "HEAD", "POST"])
def new_regrade(request: HttpRequest, item_id: int, proposal_id: int | None = None) -> HttpResponse:
    item, viewer = permissions.item_to_regrade(request.user, item_id)
    user, terms = signed_in(request), proposals.terms_now(item)
    revised = item.proposals.filter(pk=proposal_id or 0).first()
    start = proposals.Terms(revised.version, revised.voided, None) if revised else terms
    form = CorrectionForm(posted(request), terms, start, None if revised else proposals.newer_in_bank(user, item))
    if revised:
        form.initial = {**form.initial, "reason": revised.reason, "scores_may_fall": not revised.no_score_falls}
    if form.is_valid():
        with shown_on(form):
            sent = form.cleaned_data
            proposal = proposals.propose(
                user, item, form.edit(), reason=sent["reason"], no_score_falls=not sent["scores_may_fall"]
            )
            if revised and not revised.regrade_id:
                proposals.discard(user, revised)
            return redirect(proposal)
    drawn = (
        KeyRevision.objects.filter(variant__allocations__assignment_item=item, number=1)
        .order_by("variant")
        .values_list("pk", flat=True)
        .first()
    )
    example = view_of(load_question(drawn)) if drawn else None
    context = {"assignment": item.assignment, "item": item, "form": form, "parts": form.parts(example)}
    return render(request, "grading/regrade/new.html", context | frame.context(viewer))


@require_safe
def regrade(request: HttpRequest, proposal_id: int) -> HttpResponse:
    proposal, viewer = permissions.own_proposal(request.user, proposal_id)
    report = Report(proposal)
    context = {
        "assignment": proposal.assignment_item.assignment,
        "proposal": proposal,
        "report": report,
        "page": page_of(request, report.concerned),
    }
    return render(request, "grading/regrade/proposal.html", context | frame.context(viewer))


@require_POST
def apply(request: HttpRequest, proposal_id: int) -> HttpResponse:
    proposal, _ = permissions.own_proposal(request.user, proposal_id)
    with flashed(request):
        proposals.apply(signed_in(request), proposal)
    return redirect(proposal)


@require_POST
def undo(request: HttpRequest, proposal_id: int) -> HttpResponse:
    proposal, _ = permissions.own_proposal(request.user, proposal_id)
    with flashed(request):
        proposal = proposals.propose_undo(signed_in(request), proposal)
    return redirect(proposal)


@require_POST
def discard(request: HttpRequest, proposal_id: int) -> HttpResponse:
    proposal, _ = permissions.own_proposal(request.user, proposal_id)
    assignment_id = proposal.assignment_item.assignment_id
    with flashed(request):
        proposals.discard(signed_in(request), proposal)
    return redirect("grading:regrades", assignment_id)
