"""The one way in which a bank's files change: validate them all, then store them all under the bank's lock."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction

from question_bank.authoring.bounded import CPU_SECONDS, run_bounded
from question_bank.authoring.checking import Check, FileProblem, ItemSummary, check_files
from question_bank.models import Bank
from question_bank.store.banks import file_digests, lock_bank
from question_bank.store.blobs import read_blobs
from tables.datasets import check_dataset_size
from tables.limits import TableError
from ui.errors import Conflict, Refusal

SECONDS_FOR_MANY_ITEMS = 25


class Invalid(Refusal):
    """Files with mistakes in them."""

    def __init__(self, problems: list[FileProblem]) -> None:
        others = len(problems) - 1
        super().__init__(str(problems[0]) + (f" (and {others} more)" if others else ""))
        self.problems = problems


@dataclass(frozen=True)
class Validated:
    summaries: dict[str, ItemSummary]
    rechecked: dict[str, ItemSummary]
    support: dict[str, str]


@contextmanager
def changing(
    bank: Bank, sources: Mapping[str, str], files: Mapping[str, str | None], *, recheck: bool = False
) -> Iterator[Validated]:
    """Validate the items against the bank's other files, with `files` put in or (None) taken out. Then lock the bank.

    `recheck` validates the bank's own items too. Validation is slow, so it comes before the lock; if what it read has
    changed meanwhile, nothing is stored.
    """
    _check_data(files)
    digests, kept = file_digests(bank), _sources(bank) if recheck else {}
    support = {path: text for path, text in (read_blobs(digests) | dict(files)).items() if text is not None}
    seconds = CPU_SECONDS if len(sources) + len(kept) <= 1 else SECONDS_FOR_MANY_ITEMS
    checked = run_bounded(check_files, Check(items=dict(sources), kept=kept, support=support), seconds=seconds)
    if checked.problems:
        raise Invalid(checked.problems)
    with transaction.atomic():
        lock_bank(bank)
        if file_digests(bank) != digests or (recheck and _sources(bank) != kept):
            raise Conflict("Someone changed this bank at the same moment. Nothing was saved: try again.")
        yield Validated(checked.items, checked.kept, support)


def _check_data(files: Mapping[str, str | None]) -> None:
    for path, text in files.items():
        if text is not None and path.endswith(".csv"):
            try:
                check_dataset_size(text.encode())
            except TableError as error:
                raise Invalid([FileProblem(path=path, line=None, message=str(error))]) from error


def _sources(bank: Bank) -> dict[str, str]:
    return dict(bank.items.filter(retired=False).values_list("slug", "latest__source"))
