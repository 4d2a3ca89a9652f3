"""The fields in which a decision is typed, on the marking screen and when marking together."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from grading.review.amounts import share_of
from grading.review.batches import Started
from grading.review.marking import Decision
from grading.review.pages.queue import number_in
from grading.scoring.score import ALL
from grading.templatetags.marks import points


@dataclass
class Typed:
    """Text as it stands in the form, so that a refusal can hand all of it back."""

    start: str
    lines: list[int]
    comment: str = ""
    reason: str = ""
    reply: str = ""
    new_text: str = ""
    new_points: str = ""

    @classmethod
    def showing(cls, decision: Decision, out_of: Fraction) -> Self:
        start = "" if decision.start is None else points(decision.start * out_of)
        return cls(start, list(decision.lines), decision.comment)

    @classmethod
    def posted(cls, post: QueryDict) -> Self:
        names = ("start", "comment", "reason", "reply", "new_text", "new_points")
        lines = [number_in({"line": text}, "line") or 0 for text in post.getlist("line")]
        return cls(lines=lines, **{name: post.get(name, "").replace("\r\n", "\n") for name in names})

    def decision(self, out_of: Fraction, shown: Fraction | None = None) -> Decision:
        exact = [ALL] if shown is None else [shown, ALL]
        start = share_of(self.start, out_of, exact) if self.start.strip() else None
        return Decision(start, self.lines, self.comment, self.reason)


def follow(request: HttpRequest, started: Started, done: str, next_url: str) -> HttpResponse:
    """Go to the job's progress, or say what was done."""
    if started.job:
        return redirect("ui:job", started.job.pk)
    messages.success(request, done)
    for note in started.notes:
        messages.warning(request, note)
    return redirect(next_url)
