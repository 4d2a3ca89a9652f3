"""A variant laid out for the question templates, on the student's page, the TA's screen or an author's preview."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_lowercase
from threading import Lock
from types import MappingProxyType
from typing import Any
from urllib.parse import urlencode

from cachetools import LRUCache, cached

from question_bank.authoring.bounded import SET_WORK, run_bounded
from question_bank.authoring.set_work import Statement, render_statement
from question_bank.display.downloads import filename_of
from question_bank.display.statement import PROGRAM_LABELS, Passage, passages_of
from question_bank.display.widgets import widget_for
from question_bank.judging import read_as
from question_bank.parts.verdict import Preview
from question_bank.presenting import PartView, StudentView, student_view
from question_bank.store.loading import LoadedQuestion

CACHED_CHARACTERS = 16_000_000
NOTHING: Mapping[str, Any] = MappingProxyType({})


@dataclass(frozen=True)
class Download:
    filename: str
    url: str


@dataclass(frozen=True)
class PartBox:
    """One part: its ask, and its widget filled with an answer."""

    id: str
    kind: str
    label: str
    view: PartView
    name: str
    dom_id: str
    template: str
    field: dict[str, Any]
    reads_live: bool
    reading: Preview | None

    @property
    def points(self) -> Fraction:
        return self.view.points


@dataclass(frozen=True)
class QuestionView:
    title: str
    prefix: str
    program: str
    programs: dict[str, str]
    passages: Sequence[Passage]
    downloads: list[Download]
    parts: list[PartBox]
    reading_url: str
    readonly: bool

    @property
    def has_code(self) -> bool:
        return any(part.kind == "code" for part in self.parts)


def _view_key(loaded: LoadedQuestion, program: str = "lme4") -> tuple[int, str]:
    return loaded.revision_id, program


@cached(LRUCache(CACHED_CHARACTERS, getsizeof=lambda view: len(repr(view))), key=_view_key, lock=Lock())
def view_of(loaded: LoadedQuestion, program: str = "lme4") -> StudentView:
    return student_view(loaded.item, loaded.variant, program)


@cached(LRUCache(CACHED_CHARACTERS, getsizeof=lambda passages: len(repr(passages))), key=_view_key, lock=Lock())
def _passages(loaded: LoadedQuestion) -> tuple[Passage, ...]:
    view = view_of(loaded)
    if any(block.kind == "plot" for block in view.blocks):
        return run_bounded(render_statement, Statement(blocks=view.blocks, programs=view.programs), SET_WORK).passages
    return passages_of(view.blocks, view.programs)


def present(loaded: LoadedQuestion, *, answers: Mapping[str, str] = NOTHING, **options: Any) -> QuestionView:
    """A stored variant with these answers in its widgets. The options are those of `lay_out`."""
    view = view_of(loaded)
    readings = {
        part.id: read_as(loaded.item, loaded.variant, part.id, answers[part.id])
        for part in view.parts
        if answers.get(part.id, "").strip() and widget_for(part).shows_reading
    }
    return lay_out(view, _passages(loaded), answers=answers, readings=readings, **options)


def lay_out(
    view: StudentView,
    passages: Sequence[Passage],
    *,
    answers: Mapping[str, str] = NOTHING,
    readings: Mapping[str, Preview] = NOTHING,
    prefix: str = "",
    language: str = "python",
    program: str = "lme4",
    data_url: str = "",
    reading_url: str = "",
    readonly: bool = False,
) -> QuestionView:
    parts = []
    for index, part in enumerate(view.parts):
        widget = widget_for(part, prefix)
        parts.append(
            PartBox(
                id=part.id,
                kind=part.kind,
                label=_label(index) if len(view.parts) > 1 else "",
                view=part,
                name=widget.name,
                dom_id=f"{prefix}answer-{part.id}",
                template=f"question_bank/question/widgets/{widget.template}.html",
                field=widget.fill(answers.get(part.id, ""), language),
                reads_live=widget.shows_reading,
                reading=readings.get(part.id) if widget.shows_reading else None,
            )
        )
    join = "&" if "?" in data_url else "?"
    return QuestionView(
        title=view.title,
        prefix=prefix,
        program=program if program in view.programs else view.program,
        programs={name: PROGRAM_LABELS[name] for name in view.programs},
        passages=passages,
        downloads=[
            Download(filename_of(name), data_url + (join + urlencode({"name": name}) if index else ""))
            for index, name in enumerate(view.downloads if data_url else ())
        ],
        parts=parts,
        reading_url="" if readonly else reading_url,
        readonly=readonly,
    )


def _label(index: int) -> str:
    return ascii_lowercase[index] if index < len(ascii_lowercase) else str(index + 1)
