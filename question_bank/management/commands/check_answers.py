"""Judge a file of typed answers, as a submission would be judged."""

import json
import time
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser
from pydantic import ValidationError

from answers.formula import preload
from answers.key import Key
from answers.registry import KINDS, load_key
from ui.commands import Command as BaseCommand
from ui.errors import Refusal

_KIND_NAMES = {"symbolic": "formula"}


class Command(BaseCommand):
    help = "Judge the typed answers in a JSON Lines file, and compare with the verdicts that it expects."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("cases", metavar="CASES.jsonl")

    def run(self, **options: Any) -> None:
        cases = list(self.cases(options["cases"]))
        if any(key.kind == "formula" for _, key in cases):
            preload()
        labelled = agreeing = 0
        for case, key in cases:
            start = time.perf_counter()
            verdict = key.judge(case["typed"])
            ms = round(1000 * (time.perf_counter() - start), 3)
            outcome, message = (verdict.outcome.value, verdict.message) if verdict else (None, "A person marks this.")
            expected = [case["verdict"]] if isinstance(case.get("verdict"), str) else case.get("verdict") or []
            labelled += bool(expected)
            agreeing += outcome in expected
            surprise = f" (expected {' or '.join(expected)})" if expected and outcome not in expected else ""
            self.report(
                {"id": case["id"], "verdict": outcome, "message": message, "ms": ms},
                f"{case['id']}: {outcome or 'unmarked'}{surprise}  {' '.join(message.split())}".rstrip(),
            )
        if labelled and not self.as_json:
            self.stdout.write(f"{agreeing} of {labelled} verdicts are as expected.")

    def cases(self, path: str) -> Iterator[tuple[dict[str, Any], Key]]:
        for number, line in enumerate(self.read(path).splitlines(), 1):
            if not line.strip():
                continue
            try:
                case = json.loads(line)
                key = _key(case)
            except ValidationError as error:
                first = error.errors()[0]
                field = "".join(f"{name}: " for name in first["loc"] if name != "box").replace("value:", "key:")
                problem = first["msg"].removeprefix("Value error, ")
                raise Refusal(f"{path}, line {number}: {field}{problem}") from error
            except (json.JSONDecodeError, UnicodeDecodeError) as error:
                raise Refusal(f"{path}, line {number}: this is not one JSON object in UTF-8.") from error
            except ValueError as error:
                raise Refusal(f"{path}, line {number}: {error}") from error
            yield {"id": number} | case, key


def _key(case: Any) -> Key:
    """A case holds its key's value as `key`, beside the other fields of the key and of its box."""
    if not isinstance(case, dict) or not all(isinstance(case.get(name), str) for name in ("kind", "typed")):
        raise ValueError("a case needs “kind” and “typed”, both as text.")
    expected = case.get("verdict") or []
    if not isinstance(expected, str | list) or not all(isinstance(each, str) for each in expected):
        raise ValueError("“verdict” must be a verdict or a list of them.")
    kind = _KIND_NAMES.get(case["kind"], case["kind"])
    if kind not in KINDS:
        raise ValueError(f"there is no kind “{kind}”. The kinds are {', '.join(KINDS)}.")
    fields = KINDS[kind].model_fields
    box: Any = fields["box"].annotation
    stored = {name: value for name, value in case.items() if name in fields}
    stored |= {"kind": kind, "box": {name: value for name, value in case.items() if name in box.model_fields}}
    return load_key(stored | ({"value": case["key"]} if "key" in case else {}))
