"""The formats that an item can be exported in. Nothing here needs a database."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from lms.exports import canvas, moodle
from lms.exports.responses import Limits
from lms.exports.sheets import make_sheet
from lms.exports.values import Sheet
from question_bank.format.item import Item
from question_bank.variants.values import Keys, Variant
from ui.errors import TooLarge

MOST_MEGABYTES = 100


@dataclass(frozen=True)
class Format:
    suffix: str
    content_type: str
    limits: Limits
    write: Callable[[str, Sequence[Sheet]], bytes]
    own_losses: Callable[[Sheet], Iterable[str]]

    def sheet(self, item: Item, variant: Variant, keys: Keys, *, number: int, of: int, program: str) -> Sheet:
        sheet = make_sheet(item, variant, keys, number, self.limits, program)
        size = len(sheet.statement) + sum(map(len, sheet.files.values()))
        if size * of > MOST_MEGABYTES * 2**20:
            fit = MOST_MEGABYTES * 2**20 // size
            raise TooLarge(f"An export may hold {MOST_MEGABYTES} MB, which is about {fit} variants of this item.")
        return sheet

    def losses(self, sheets: Sequence[Sheet]) -> list[str]:
        """What the file does not carry: first of the whole item, then part by part."""
        found = dict.fromkeys(loss for sheet in sheets for loss in (*sheet.losses, *self.own_losses(sheet)))
        parts = {f"Part “{task.id}”": at for at, task in enumerate(sheets[0].tasks)}
        losses = sorted(found, key=lambda loss: parts.get(loss.partition(":")[0], -1))
        if (distinct := len({sheet.fingerprint for sheet in sheets})) < len(sheets):
            losses.insert(0, f"Only {distinct} of the {len(sheets)} variants differ in their numbers and data.")
        return losses


FORMATS = {
    "moodle": Format("-moodle.xml", "application/xml", Limits(cells=200), moodle.write, moodle.losses),
    # Classic Quizzes rounds what a student types to four places.
    "canvas": Format("-canvas.zip", "application/zip", Limits(cells=9, decimals=4), canvas.write, canvas.losses),
}
