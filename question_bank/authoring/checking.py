"""Validating a bank's files, and summarising each item for storage."""

from collections.abc import Mapping
from functools import lru_cache

from pydantic import BaseModel, ConfigDict, Field

from question_bank.format.folder import bundled_bank, read_files
from question_bank.format.item import Item
from question_bank.format.loading import load_item
from question_bank.format.problems import ItemError, Problem
from question_bank.format.resources import Mistake, Resources

Files = tuple[tuple[str, str], ...]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class PartSummary(Value):
    id: str
    kind: str
    points: str
    hints: int


class ItemSummary(Value):
    id: str
    title: str
    skills: list[str]
    parts: list[PartSummary]
    catalogue: dict[str, Mistake]
    data: list[str]


class FileProblem(Value):
    path: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.path, str(Problem(self.line, self.message))]))


class Check(Value):
    """Items to validate, and the bank's other files (catalogues, data, assignments), each by its path."""

    items: dict[str, str]
    kept: dict[str, str] = Field(default={}, description="The bank's own items, by id, unless one above replaces them.")
    support: dict[str, str]


class Checked(Value):
    items: dict[str, ItemSummary] = {}
    kept: dict[str, ItemSummary] = {}
    problems: list[FileProblem] = []


def check_files(check: Check) -> Checked:
    try:
        resources_in(tuple(sorted(check.support.items())))
    except ItemError as error:
        return Checked(problems=problems_in("", error))
    problems: list[FileProblem] = []
    items = _summarise_each(check.items, check.support, problems)
    paths: dict[str, str] = {}
    for path, summary in items.items():
        if paths.setdefault(summary.id, path) != path:
            message = f"{paths[summary.id]} has the id '{summary.id}' too."
            problems.append(FileProblem(path=path, line=None, message=message))
    kept = {slug: source for slug, source in check.kept.items() if slug not in paths and not problems}
    return Checked(items=items, kept=_summarise_each(kept, check.support, problems), problems=problems)


def _summarise_each(
    sources: Mapping[str, str], support: Mapping[str, str], problems: list[FileProblem]
) -> dict[str, ItemSummary]:
    summaries = {}
    for path, source in sources.items():
        try:
            summaries[path] = summarise(load_with(source, support))
        except ItemError as error:
            problems += problems_in(path, error)
    return summaries


def problems_in(path: str, error: ItemError) -> list[FileProblem]:
    return [FileProblem(path=path, line=problem.line, message=problem.message) for problem in error.problems]


def load_with(source: str, support: Mapping[str, str]) -> Item:
    return _load(source, tuple(sorted(support.items())))


@lru_cache(maxsize=8)
def _load(source: str, support: Files) -> Item:
    return load_item(source, resources_in(support))


@lru_cache(maxsize=4)
def resources_in(support: Files) -> Resources:
    """A bank's own data and mistakes, over the bundled catalogue."""
    own = read_files(dict(support)).resources
    return Resources(mistakes=bundled_bank().resources.mistakes | own.mistakes, files=own.files)


def summarise(item: Item) -> ItemSummary:
    return ItemSummary(
        id=item.id,
        title=item.title,
        skills=list(item.skills),
        parts=[PartSummary(id=p.id, kind=p.kind, points=str(p.points), hints=len(p.hints)) for p in item.parts],
        catalogue=item.resources.mistakes,
        data=list(item.resources.files),
    )
