"""An item's `checks`: values worked out elsewhere, which it must reproduce."""

from collections.abc import Iterator

from question_bank.format.item import Check, Item
from question_bank.format.problems import DrawError
from question_bank.variants.assembly import working_on
from question_bank.variants.certification import draw_at
from question_bank.variants.draw import Draw


def failed_checks(item: Item) -> list[str]:
    return [
        f"Check {number}: {problem}"
        for number, check in enumerate(item.checks, 1)
        for problem in _problems(item, check)
    ]


def _problems(item: Item, check: Check) -> Iterator[str]:
    """Givens that the check leaves out are drawn, and `require` is not applied."""
    draw = draw_at(item, "checks", 0)
    draw = Draw(item, {**draw.givens, **check.given}, draw.salt)
    expectations = [(part, None, value) for part, value in check.keys.items()]
    slips = [(part, name, value) for part, values in check.mistakes.items() for name, value in values.items()]
    for part_id, mistake, expected in (*expectations, *slips):
        part = item.part(part_id)
        try:
            with working_on(part_id):
                problem = part.reproduces(part.make_key(draw.scope), expected, mistake)
        except DrawError as error:
            problem = f"it cannot be worked out. {error}".removesuffix(".")
        if problem:
            what = f"the mistake '{mistake}' in '{part_id}'" if mistake else f"the key of '{part_id}'"
            yield f"{what} should be {expected}, but {problem}."
