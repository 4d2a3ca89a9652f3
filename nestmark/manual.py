"""The manual in docs/, as pages of the site."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

from courses.permissions import memberships
from grading.overview import standings
from ui.errors import Refusal

FOLDER = Path(__file__).parent.parent / "docs"
SECTIONS = {
    "Answering": ("students", "answers", "model-answers", "api"),
    "Marking": ("tas", "gradebook", "insight"),
    "Teaching": ("instructors", "rosters", "regrading", "lms"),
    "Writing items": ("authoring", "item-format", "code-items", "expressions", "fits", "files-and-figures"),
    "Running the site": ("administrators", "operations", "commands", "reliability", "sandbox"),
}


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    html: str


@cache
def _page(name: str) -> Page:
    """The files are ours, so their HTML is trusted."""
    text = (FOLDER / f"{name}.md").read_text(encoding="utf-8")
    html = MarkdownIt("commonmark").enable("table").use(anchors_plugin, max_level=4).render(text)
    html = re.sub(r'href="([a-z-]+)\.md', lambda link: f'href="{reverse("nestmark:help_page", args=[link[1]])}', html)
    html = html.replace("<table>", '<div class="table-wrap" tabindex="0"><table>').replace("</table>", "</table></div>")
    html = re.sub(r' style="text-align:\w+"', "", html).replace("<pre>", '<pre tabindex="0">')
    return Page(name, text.partition("\n")[0].removeprefix("# "), html)


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    listed = {title: [_page(name) for name in names] for title, names in SECTIONS.items()}
    return render(request, "nestmark/help.html", {"sections": listed})


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in {path.stem for path in FOLDER.glob("*.md")}:
        raise Http404
    # Its examples are formulas of the course.
    if any(standing.is_running_exam for standing in standings(list(memberships(request.user).students()))):
        raise Refusal("The manual is closed while you are sitting an exam.")
    return render(request, "nestmark/help.html", {"shown": _page(name)})
