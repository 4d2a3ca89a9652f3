import secrets
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from lms.exports.formats import FORMATS
from lms.exports.options import MOST_VARIANTS, USUAL_VARIANTS
from question_bank.display.statement import PROGRAM_LABELS
from question_bank.format.folder import named_item
from question_bank.format.problems import ItemError
from question_bank.variants.certification import Uncertifiable, certify
from ui.commands import Command as BaseCommand
from ui.errors import Refusal


class Command(BaseCommand):
    help = "Write certified variants of an item as Moodle XML or Canvas QTI, and list what the format cannot carry."
    refusals = (ItemError, Uncertifiable, OSError)

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("item", help="the id of a bundled item, or the path of an item file")
        parser.add_argument("--format", choices=list(FORMATS), required=True)
        parser.add_argument("--variants", type=int, default=USUAL_VARIANTS, metavar="N", help="default %(default)s")
        parser.add_argument("--program", choices=list(PROGRAM_LABELS), default="lme4", help="whose output is shown")
        parser.add_argument("--seed", help="the same seed gives the same variants; default: a new secret one")
        parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="default: a new file named for the item")

    def run(self, **options: Any) -> None:
        count, format = options["variants"], FORMATS[options["format"]]
        if not 1 <= count <= MOST_VARIANTS:
            raise Refusal(f"--variants must be from 1 to {MOST_VARIANTS}.")
        item = named_item(options["item"])
        path = options["output"] or Path(item.id + format.suffix)
        if not options["output"] and path.exists():
            raise Refusal(f"{path} exists already. To replace it, name it with --output.")
        if not path.parent.is_dir():
            raise Refusal(f"There is no folder {path.parent}.")
        seed, index, sheets = options["seed"] or secrets.token_hex(16), 0, []
        for number in range(1, count + 1):
            drawn = certify(item, seed, index)
            index = drawn.next_index
            sheets.append(
                format.sheet(item, drawn.variant, drawn.keys, number=number, of=count, program=options["program"])
            )
        path.write_bytes(format.write(item.title, sheets))
        losses = format.losses(sheets)
        lines = [f"Wrote {count} variant{'s' * (count != 1)} of {item.id} to {path}."]
        lines += ["What the format does not carry:"] * bool(losses) + [f"  - {loss}" for loss in losses]
        self.report({"item": item.id, "file": str(path), "variants": count, "losses": losses}, "\n".join(lines))
