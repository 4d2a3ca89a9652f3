"""New keys for a stored variant, from a corrected item."""

import re
from itertools import zip_longest
from typing import Any

from question_bank.format.item import Item
from question_bank.format.problems import DrawError
from question_bank.variants.assembly import make_keys, make_variant, recipe, working_on
from question_bank.variants.draw import Draw
from question_bank.variants.values import Block, Keys, Variant

_NUMBER_WORDS = "zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|hundred|thousand|half|twice"
# Not the digits of a name, a power or a subscript, as in b1 or \sigma^{2}_0.
_NUMBER = re.compile(r"(?<![\w^.])(?<![\^_]\{)[-−]?\.?\d+(?:\.\d+)?" + rf"|\b(?:{_NUMBER_WORDS})\b")


class ShownChanged(ValueError):
    """The corrected item is not about what the student saw."""


def rekey(item: Item, variant: Variant) -> Keys:
    """Keys for the givens and data that the student saw. A mistake that now meets the key is let be: the key wins.

    The wording may differ, but not the numbers in it. The stored variant keeps the words that the student read.
    """
    if added := sorted({*item.given, *item.data} ^ variant.recipe.keys()):
        raise ShownChanged(f"The edit adds or removes '{added[0]}', but students keep the givens and data they saw.")
    draw = Draw.of(item, variant)
    try:
        with working_on():
            digests = recipe(draw)
        if changed := [name for name, digest in digests.items() if digest != variant.recipe[name]]:
            raise ShownChanged(f"The edit changes how '{changed[0]}' is drawn, but students keep what they saw.")
        with working_on():
            now, keys = make_variant(draw, variant.index), make_keys(draw)
        _compare(item, variant, now)
        for part in item.parts:
            with working_on(part.id):
                for failure in part.failures(draw.scope, keys.parts[part.id].key):
                    if failure.check in ("key", "precision"):
                        raise DrawError(failure.message)
    except DrawError as error:
        where = f"the part '{error.part}'" if error.part else "the item"
        raise ShownChanged(f"After the edit, {where} fails on a variant that a student has. {error}") from error
    return keys


def _compare(item: Item, shown: Variant, now: Variant) -> None:
    if [(part.id, part.kind) for part in shown.parts] != [(part.id, part.kind) for part in now.parts]:
        raise ShownChanged(
            "The edit adds, removes, reorders or changes the kind of a part. To void one, give it 0 points."
        )
    if shown.downloads != now.downloads:
        raise ShownChanged("The edit changes which data students could download.")
    if [block.kind for block in shown.blocks] != [block.kind for block in now.blocks]:
        raise ShownChanged("The edit adds, removes or moves a plot or fitted output that students saw.")
    for before, after in zip(shown.blocks, now.blocks, strict=True):
        _compare_blocks(before, after)
    for old, new in zip(shown.parts, now.parts, strict=True):
        _compare_texts(f"what the part '{old.id}' asks", old.ask, new.ask)
        if change := item.part(old.id).change_from(old.widget, new.widget):
            raise ShownChanged(f"In the part '{old.id}', {change}.")


def _compare_blocks(before: Block, after: Block) -> None:
    _compare_texts("the text", before.text, after.text)
    if before.outputs != after.outputs:
        raise ShownChanged("The edit changes the fitted output that students saw.")
    if not _alike(before.plot, after.plot):
        raise ShownChanged("The edit changes a plot that students saw.")


def _compare_texts(what: str, before: str, after: str) -> None:
    for old, new in zip_longest(_NUMBER.finditer(before), _NUMBER.finditer(after)):
        if not (old and new and old[0] == new[0]):
            saw, now = _words_around(old, before), _words_around(new, after)
            raise ShownChanged(
                f"The edit changes a number in {what}: a student saw '{saw}', which would become '{now}'."
            )


def _words_around(number: re.Match[str] | None, text: str) -> str:
    middle = number.start() if number else len(text)
    return " ".join([*text[:middle].split()[-3:], *text[middle:].split()[:3]])[:80]


def _alike(before: Any, after: Any) -> bool:
    """Equal to the eye. The last digits of a fit may differ between machines."""
    if isinstance(before, dict) and isinstance(after, dict):
        return before.keys() == after.keys() and all(_alike(before[name], after[name]) for name in before)
    if isinstance(before, list) and isinstance(after, list):
        return len(before) == len(after) and all(map(_alike, before, after))
    if isinstance(before, float) and isinstance(after, float):
        return abs(before - after) <= 1e-4 * max(abs(before), 1e-2)
    return bool(before == after)
