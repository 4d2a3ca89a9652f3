"""A bank as plain files: items/, mistakes/, data/ and assignments/."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path, PurePosixPath

from pydantic import Field, TypeAdapter

from question_bank.format.document import Document
from question_bank.format.fields import Slug, Strict
from question_bank.format.item import Item
from question_bank.format.loading import load_item
from question_bank.format.problems import ItemError, Problem
from question_bank.format.resources import Mistake, Resources, load_catalogue
from tables.datasets import DATASET_LIMITS
from tables.limits import TableError
from tables.rows import decode_text

BUNDLED = Path(__file__).parent.parent / "bundled"
YAML_SUFFIXES = (".yaml", ".yml")


class ReadyAssignment(Strict):
    id: Slug
    title: str = Field(min_length=1, max_length=200)
    description: str = ""
    items: tuple[Slug, ...] = Field(min_length=1)


@dataclass(frozen=True)
class BankFiles:
    """`items` holds the text of each item file, by its path in the bank."""

    items: dict[str, str]
    resources: Resources
    assignments: tuple[ReadyAssignment, ...]


def read_files(files: Mapping[str, str]) -> BankFiles:
    """A bank's files. Its catalogue adds to the bundled one, and wins where they have the same name."""
    own = _sorted_files(files)
    return replace(
        own, resources=Resources(mistakes=_bundled_catalogue() | own.resources.mistakes, files=own.resources.files)
    )


@cache
def _bundled_catalogue() -> dict[str, Mistake]:
    return _sorted_files(_texts(BUNDLED, "mistakes")).resources.mistakes


def _sorted_files(files: Mapping[str, str]) -> BankFiles:
    """Sort files by the folder that they are in. Any other YAML file is an item."""
    items, data, assignments = {}, {}, []
    mistakes: dict[str, Mistake] = {}
    for name, text in sorted(files.items()):
        path = PurePosixPath(name)
        if path.suffix.lower() == ".csv":
            data[name.removeprefix("data/")] = text
        elif path.suffix.lower() in YAML_SUFFIXES:
            with _naming(name):
                if path.parts[0] in ("mistakes", "mistakes.yaml"):
                    catalogue = load_catalogue(text)
                    if twice := sorted(catalogue.keys() & mistakes.keys()):
                        raise ItemError(Problem(None, f"Another file also describes the mistake '{twice[0]}'."))
                    mistakes |= catalogue
                elif path.parts[0] == "assignments":
                    assignments.append(Document(text).validate(TypeAdapter(ReadyAssignment)))
                else:
                    items[name] = text
    return BankFiles(items, Resources(mistakes=mistakes, files=data), tuple(assignments))


def read_bank(folder: Path) -> BankFiles:
    return read_files(_texts(folder, ""))


def _texts(root: Path, *places: str) -> dict[str, str]:
    """The text of each bank file that is at, or under, one of these places."""
    paths = (path for place in places for path in (root / place, *(root / place).rglob("*")))
    names = (
        path.relative_to(root) for path in paths if path.suffix.lower() in (*YAML_SUFFIXES, ".csv") and path.is_file()
    )
    visible = (name for name in names if not any(step.startswith(".") for step in name.parts))
    return {name.as_posix(): read_text_file(root / name) for name in visible}


def read_text_file(path: Path) -> str:
    with _naming(path.name):
        try:
            DATASET_LIMITS.check_size(path.stat().st_size)  # No file of a bank is larger than a data set.
            return decode_text(path.read_bytes())
        except TableError as error:
            raise ItemError(Problem(None, str(error))) from None


def item_files(path: Path) -> list[tuple[Path, str, Resources]]:
    """The item files at `path`, each with its text and what it may use: its own bank's, and the bundled catalogue."""
    if not path.exists():
        raise ItemError(Problem(None, f"There is no file or folder {path}."))
    whole = path.resolve()
    root = next((folder.parent for folder in (whole, *whole.parents) if folder.name == "items"), None)
    if root is None or any((path / name).is_dir() for name in ("items", "mistakes")):
        root = whole if path.is_dir() else whole.parent
    beside = (file.name for file in root.glob("*.csv"))
    resources = read_files(_texts(root, "mistakes", "mistakes.yaml", "data", *beside)).resources
    if path.is_file():
        return [(path, read_text_file(path), resources)]
    found = [(path / name, text, resources) for name, text in read_bank(path).items.items()]
    if not found:
        raise ItemError(Problem(None, f"There are no item files in {path}."))
    return found


@cache
def bundled_bank() -> BankFiles:
    return read_bank(BUNDLED)


@cache
def bundled_item(item_id: str) -> Item:
    """A bundled item's file is named for its id."""
    bank = bundled_bank()
    texts = {PurePosixPath(name).stem: text for name, text in bank.items.items()}
    return load_item(texts[item_id], bank.resources)


def named_item(name: str) -> Item:
    """The item in the file at this path, or else the bundled one with this id."""
    if Path(name).is_file():
        ((_, text, resources),) = item_files(Path(name))
        return load_item(text, resources)
    try:
        return bundled_item(name)
    except KeyError:
        raise ItemError(Problem(None, f"{name} is neither a bundled item's id nor an item file.")) from None


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except ItemError as error:
        raise ItemError(*(Problem(None, f"{name}: {problem}") for problem in error.problems)) from None
