import time
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from expressions.errors import suggestion
from question_bank.format.folder import BUNDLED, item_files
from question_bank.format.item import Item
from question_bank.format.loading import load_item
from question_bank.format.problems import ItemError
from question_bank.variants.certification import certify_many
from question_bank.variants.known_values import failed_checks
from ui.commands import Command as BaseCommand
from ui.errors import Refusal


class Command(BaseCommand):
    help = "Validate items and certify variants of each."
    refusals = (ItemError, OSError)

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="items or folders; default: bundled")
        parser.add_argument("--item", action="append", default=[], metavar="ID", help="check only this; may repeat")
        parser.add_argument("--variants", type=int, default=20, metavar="N", help="variants of each item (default 20)")
        parser.add_argument("--seed", default="check", help="another seed draws other variants")

    def run(self, **options: Any) -> None:
        if options["variants"] < 1:
            raise Refusal("--variants must be at least 1.")
        wanted = options["item"]
        files = {file[0].resolve(): file for path in options["paths"] or [BUNDLED] for file in item_files(path)}
        failures = []
        checked: dict[str, Path] = {}
        for path, text, resources in files.values():
            if wanted and not any(name in text for name in wanted):
                continue
            try:
                item = load_item(text, resources)
            except ItemError as error:
                self._report_unreadable(path, error)
                failures.append(f"{path}: {error}")
                continue
            if item.id in checked:
                failures.append(f"{path} and {checked[item.id]} both have the id '{item.id}'.")
            if not wanted or item.id in wanted:
                checked[item.id] = path
                failures += self._check(item, options["seed"], options["variants"])[:1]
        if failures:
            raise Refusal(failures[0] + (f" ({len(failures) - 1} more failed.)" if failures[1:] else ""))
        if missing := next((name for name in wanted if name not in checked), None):
            raise Refusal(f"There is no item '{missing}'.{suggestion(missing, (path.stem for path in files))}")
        if not checked:
            raise Refusal("There are no item files there.")

    def _report_unreadable(self, path: Path, error: ItemError) -> None:
        problems = [f"{path}: {problem}" for problem in error.problems]
        data = {"id": path.stem, "skills": [], "kinds": [], "certified": 0, "redrawn": 0, "ms": 0, "problems": problems}
        self.report(data, "\n".join(problems))

    def _check(self, item: Item, seed: str, count: int) -> list[str]:
        started = time.perf_counter()
        missed = failed_checks(item)
        _, report = certify_many(item, seed, count)
        problems = [report.summary()] * (not report.ok) + [f"{item.id}: {problem}" for problem in missed]
        data = {
            "id": item.id,
            "skills": item.skills,
            "kinds": item.kinds,
            "certified": report.certified,
            "redrawn": report.redrawn,
            "ms": round(1000 * (time.perf_counter() - started), 1),
            "problems": problems,
            "warnings": report.warnings,
            "failures": [failure.model_dump() for failure in report.failures],
            "commonest": {each.part: {"key": each.commonest, "share": each.share} for each in report.spreads},
        }
        self.report(data, "\n  ".join([*report.lines(), *missed]))
        return problems
