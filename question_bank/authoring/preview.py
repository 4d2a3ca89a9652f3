"""An item as its author tries it: one variant with its keys, answers judged, and a certification report."""

from functools import lru_cache

from question_bank.authoring.checking import FileProblem, Value, load_with, problems_in
from question_bank.display.statement import Passage, passages_of
from question_bank.format.item import Item
from question_bank.format.loading import load_item
from question_bank.format.problems import ItemError
from question_bank.format.resources import Resources
from question_bank.judging import judge, read_as
from question_bank.parts.verdict import PartVerdict, Preview
from question_bank.presenting import StaffView, staff_view
from question_bank.variants.certification import Uncertifiable, certify, certify_many
from question_bank.variants.report import Report
from question_bank.variants.values import Certified
from sandbox.languages import Language

SEED = "preview"
FURTHEST_STEP_BACK = 20


class Draft(Value):
    """An item's text, with its bank's files or, for a stored version, what that pinned."""

    source: str
    support: dict[str, str] = {}
    pinned: Resources | None = None

    def load(self) -> Item:
        return load_item(self.source, self.pinned) if self.pinned else load_with(self.source, self.support)


class Try(Value):
    draft: Draft
    position: int = 0
    step_back: bool = False
    answers: dict[str, str] = {}
    language: Language = "python"
    with_data: bool = False


class Tried(Value):
    """Either problems, or the report on an item that cannot be certified, or the variant at `position`."""

    problems: list[FileProblem] = []
    report: Report | None = None
    position: int = 0
    staff: StaffView | None = None
    passages: tuple[Passage, ...] = ()
    data: dict[str, str] = {}
    readings: dict[str, Preview] = {}
    verdicts: dict[str, PartVerdict] = {}


class Survey(Value):
    draft: Draft
    count: int


def preview_item(asked: Try) -> Tried:
    """The variant, and how the answers are read. Nothing is judged."""
    draft = asked.draft.model_dump_json()
    try:
        position = _before(draft, asked.position) if asked.step_back else asked.position
        item, certified, shown = loaded(draft), _drawn(draft, position), _shown(draft, position)
    except ItemError as error:
        return Tried(problems=problems_in("", error))
    except Uncertifiable as failure:
        return Tried(report=failure.report, position=asked.position)
    variant = certified.variant
    answered = [part.id for part in item.parts if part.id in asked.answers]
    readings = {part: read_as(item, variant, part, asked.answers[part]) for part in answered}
    data = {name: variant.data[name] for name in variant.downloads if asked.with_data}
    return shown.model_copy(update={"readings": readings, "data": data})


def judge_typed(asked: Try) -> Tried:
    return _judged(asked, code=False)


def judge_code(asked: Try) -> Tried:
    """This starts the sandbox, so it is for a worker."""
    return _judged(asked, code=True)


def survey_item(asked: Survey) -> Tried:
    try:
        return Tried(report=certify_many(asked.draft.load(), SEED, asked.count)[1])
    except ItemError as error:
        return Tried(problems=problems_in("", error))


def _judged(asked: Try, *, code: bool) -> Tried:
    tried = preview_item(asked)
    if tried.staff is None:
        return tried
    draft = asked.draft.model_dump_json()
    item, certified = loaded(draft), _drawn(draft, tried.position)
    answers = {p.id: asked.answers[p.id] for p in item.parts if p.id in asked.answers and p.runs_code == code}
    verdicts = judge(item, certified.variant, certified.keys, answers, language=asked.language)
    return tried.model_copy(update={"verdicts": verdicts})


def _before(draft: str, position: int) -> int:
    earlier = range(position - 1, max(-1, position - 1 - FURTHEST_STEP_BACK), -1)
    return next((start for start in earlier if _drawn(draft, start).next_index <= position), 0)


@lru_cache(maxsize=32)
def loaded(draft: str) -> Item:
    """The item of a draft, given as JSON."""
    return Draft.model_validate_json(draft).load()


@lru_cache(maxsize=8)
def _drawn(draft: str, position: int) -> Certified:
    return certify(loaded(draft), SEED, position)


@lru_cache(maxsize=8)
def _shown(draft: str, position: int) -> Tried:
    item, certified = loaded(draft), _drawn(draft, position)
    staff = staff_view(item, certified.variant, certified.keys)
    passages = passages_of(staff.student.blocks, staff.student.programs)
    return Tried(position=certified.next_index - 1, staff=staff, passages=passages)
