import time
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from expressions.errors import suggestion
from question_bank.format.folder import BUNDLED, item_files
from question_bank.format.loading import load_item
from question_bank.format.problems import ItemError
from question_bank.format.resources import Resources
from question_bank.variants.certification import certify_many
from question_bank.variants.known_values import failed_checks
from ui.commands import Command as BaseCommand
from ui.errors import Refusal


class Command(BaseCommand):
    help = "Validate items and certify variants of each."
    refusals = (ItemError,)

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "paths", nargs="*", type=Path, metavar="PATH", help="item files or folders; default: bundled"
        )
        parser.add_argument("--item", metavar="ID", help="check only this item")
        parser.add_argument("--variants", type=int, default=20, metavar="N", help="variants of each item (default 20)")
        parser.add_argument("--seed", default="check", help="another seed draws other variants")

    def run(self, **options: Any) -> None:
        if options["variants"] < 1:
            raise Refusal("--variants must be at least 1.")
        failures: list[str] = []
        seen: dict[str, Path] = {}
        for path, text, resources in self._files(options["paths"] or [BUNDLED]):
            if options["item"] and options["item"] not in text:
                seen[path.stem] = path
                continue
            failures += self._check(path, text, resources, seen, options)
        if failures:
            more = f" ({len(failures) - 1} more failed.)" if len(failures) > 1 else ""
            raise Refusal(failures[0] + more)
        if options["item"] and not self._checked:
            raise Refusal(f"There is no item '{options['item']}'.{suggestion(options['item'], seen)}")

    _checked = 0

    def _files(self, paths: list[Path]) -> Iterator[tuple[Path, str, Resources]]:
        files = {found[0].resolve(): found for path in paths for found in item_files(path)}
        return iter(files.values())

    def _check(
        self, path: Path, text: str, resources: Resources, seen: dict[str, Path], options: dict[str, Any]
    ) -> list[str]:
        started = time.perf_counter()
        try:
            item = load_item(text, resources)
        except ItemError as error:
            problems = [f"{path}: {problem}" for problem in error.problems]
            line = {"id": path.stem, "skills": [], "kinds": [], "certified": 0, "redrawn": 0, "ms": 0}
            self.report(line | {"problems": problems}, "\n".join(problems))
            return [f"{path}: {error}"]
        if options["item"] not in (None, item.id):
            return []
        self._checked += 1
        problems = [f"{item.id}: {problem}" for problem in failed_checks(item)]
        if item.id in seen:
            problems.append(f"{path}: {seen[item.id]} also has the id '{item.id}'.")
        seen[item.id] = path
        _, report = certify_many(item, options["seed"], options["variants"])
        data = {
            "id": item.id,
            "skills": item.skills,
            "kinds": item.kinds,
            "certified": report.certified,
            "redrawn": report.redrawn,
            "ms": round(1000 * (time.perf_counter() - started), 1),
            "problems": problems if report.ok else [report.summary(), *problems],
            "warnings": report.warnings,
            "failures": [failure.model_dump() for failure in report.failures],
            "commonest": {each.part: {"key": each.commonest, "share": each.share} for each in report.spreads},
        }
        self.report(data, "\n  ".join([*report.lines(), *problems]))
        return problems if report.ok else [report.summary()]
