"""What a student is told about a regrade."""

from django.template.defaultfilters import pluralize

from grading.models import Effect, Proposal
from grading.notices import notify
from grading.regrade.remarking import Remarking
from grading.templatetags.marks import percent
from grading.work import Work


def tell_student(proposal: Proposal, work: Work, remarking: Remarking) -> None:
    """New weights are news to everyone, and are told at once. All else waits for the student's marks to be released."""
    effect, was, now = remarking.effect, work.history.weights, remarking.change.weights
    reweighted = was != now and not work.question.is_extra_practice
    if reweighted:
        if not now:
            news = "This question no longer counts: everyone has its full points."
        elif was.keys() - now.keys():
            news = "A part of this question no longer counts. The other parts share its points."
        else:
            news = "The points of this question's parts have changed."
        notify(work.question, news, tells_of_marks=False)
    if effect.direction or effect.answers_changed or effect.hints_back or (reweighted and proposal.reason):
        opening = "A regrade of this question was undone." if proposal.undoes_id else "This question was regraded."
        notify(work.question, " ".join(filter(None, [opening, proposal.reason, _score(effect), _given_back(effect)])))


def _score(effect: Effect) -> str:
    if effect.direction:
        return f"Your score went from {percent(effect.before)} to {percent(effect.after)}."
    return f"You keep your score of {percent(effect.after)}." if effect.kept else "Your score has not changed."


def _given_back(effect: Effect) -> str:
    counts = {"attempt": effect.attempts_back, "hint": effect.hints_back}
    things = " and ".join(f"{count} {thing}{pluralize(count)}" for thing, count in counts.items() if count)
    return f"You have been given back {things}." if things else ""
