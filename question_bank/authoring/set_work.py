"""What the bounded process does for items that students are set: certifying, correcting keys and drawing plots."""

import time

from question_bank.authoring.checking import Value
from question_bank.authoring.preview import Draft, loaded
from question_bank.display.statement import Passage, passages_of
from question_bank.variants.certification import Uncertifiable, certify
from question_bank.variants.rekey import ShownChanged, rekey
from question_bank.variants.values import Block, Variant

_SLICE_SECONDS = 1


class Stretch(Value):
    """The positions from `start` up to `end` in the seed's order of an item's givens."""

    draft: Draft
    seed: str
    start: int
    end: int


class Drawn(Value):
    """A certified variant and its keys, as the JSON that is stored."""

    fingerprint: str
    shown: str
    keys: str
    next_index: int


class Drawing(Value):
    variants: list[Drawn] = []
    problem: str = ""


class Correction(Value):
    draft: Draft
    shown: str


class Corrected(Value):
    keys: str = ""
    problem: str = ""


class Statement(Value):
    blocks: tuple[Block, ...]
    programs: tuple[str, ...]


class Rendered(Value):
    passages: tuple[Passage, ...]


def certify_stretch(asked: Stretch) -> Drawing:
    """The stretch's first variants: as many as a slice of time gives, so that the bound is in effect on each one."""
    item, position, deadline = loaded(asked.draft.model_dump_json()), asked.start, time.monotonic() + _SLICE_SECONDS
    variants: list[Drawn] = []
    while position < asked.end and time.monotonic() < deadline:
        try:
            certified = certify(item, asked.seed, position)
        except Uncertifiable as failure:
            return Drawing(problem=str(failure))
        variant, position = certified.variant, certified.next_index
        shown, keys = variant.model_dump_json(), certified.keys.model_dump_json()
        variants.append(Drawn(fingerprint=variant.fingerprint, shown=shown, keys=keys, next_index=position))
    return Drawing(variants=variants)


def correct_keys(asked: Correction) -> Corrected:
    try:
        keys = rekey(loaded(asked.draft.model_dump_json()), Variant.model_validate_json(asked.shown))
    except ShownChanged as changed:
        return Corrected(problem=str(changed))
    return Corrected(keys=keys.model_dump_json())


def render_statement(asked: Statement) -> Rendered:
    return Rendered(passages=passages_of(asked.blocks, asked.programs))
