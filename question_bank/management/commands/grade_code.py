import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from question_bank.format.folder import named_item
from question_bank.format.item import Item
from question_bank.format.problems import ItemError
from question_bank.judging import judge
from question_bank.parts.verdict import PartVerdict
from question_bank.variants.certification import Uncertifiable, certify
from question_bank.variants.values import Certified
from sandbox.languages import Language
from sandbox.pool import confinement_problem
from sandbox.uploads import UPLOAD_LIMIT, UploadError, read_upload
from ui.commands import Command as BaseCommand
from ui.errors import Refusal


class Command(BaseCommand):
    help = "Mark .py, .R and .ipynb files against an item's code part, as a worker would."
    refusals = (ItemError, Uncertifiable)

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("item", help="the id of a bundled item, or the path of an item file")
        parser.add_argument("files", nargs="+", metavar="file")
        parser.add_argument("--seed", type=int, default=0, help="which variant to mark against")
        parser.add_argument("--part", help="which code part, if the item has several")

    def run(self, **options: Any) -> None:
        item = named_item(options["item"])
        parts = [part.id for part in item.parts if part.runs_code and options["part"] in (None, part.id)]
        if len(parts) != 1:
            raise Refusal(
                f"Choose one of {', '.join(parts)} with --part." if parts else f"{item.id} has no such code part."
            )
        contents = [(name, self.read(name, UPLOAD_LIMIT // 2**20)) for name in options["files"]]
        with ThreadPoolExecutor() as beside:
            # The servers are other processes, so they can start while the variant is certified.
            for language in _languages(contents):
                beside.submit(confinement_problem, language)
            certified = certify(item, str(options["seed"]), 0)
        failures = []
        for name, content in contents:
            verdict, seconds = _mark(item, certified, parts[0], name, content)
            self._report_on(name, verdict, seconds)
            failures += [verdict.reason] * (verdict.outcome == "error")
        if failures:
            raise Refusal(f"Some files were not marked. {failures[0]}")

    def _report_on(self, name: str, verdict: PartVerdict, seconds: float) -> None:
        line = {
            "file": name,
            "outcome": verdict.outcome,
            "score": float(verdict.credit),
            "mistakes": list(verdict.mistakes),
            "message": verdict.message,
            "output": verdict.output,
            "ms": round(1000 * seconds, 1),
        }
        named = f" ({', '.join(verdict.mistakes)})" * bool(verdict.mistakes)
        details = "\n".join(filter(None, (verdict.message, verdict.output and f"Output:\n{verdict.output}")))
        heading = f"{name}: {verdict.outcome}, {float(verdict.credit):.0%}{named}, in {1000 * seconds:.0f} ms"
        self.report(line, "\n    ".join([heading, *filter(None, details.splitlines())]))


def _languages(contents: list[tuple[str, bytes]]) -> set[Language]:
    languages = set()
    for name, content in contents:
        with suppress(UploadError):
            languages.add(read_upload(name, content).language)
    return languages


def _mark(item: Item, certified: Certified, part: str, name: str, content: bytes) -> tuple[PartVerdict, float]:
    """The time leaves out starting the language's server, which a worker has done before work arrives."""
    try:
        upload = read_upload(name, content)
    except UploadError as error:
        return PartVerdict("invalid", message=str(error)), 0
    if problem := confinement_problem(upload.language, [settings.DATA_DIR]):
        return PartVerdict("error", message=problem, reason=problem), 0
    began = time.perf_counter()
    verdicts = judge(item, certified.variant, certified.keys, {part: upload.source}, language=upload.language)
    return verdicts[part], time.perf_counter() - began
