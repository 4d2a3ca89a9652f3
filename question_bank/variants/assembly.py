"""From a draw to the variant and keys that are stored."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from question_bank.format.problems import DrawError
from question_bank.parts.base import Part
from question_bank.variants.draw import Draw
from question_bank.variants.figures import statement
from question_bank.variants.scope import Scope
from question_bank.variants.shuffle import derive
from question_bank.variants.values import Keys, PartKeys, ShownPart, Variant

T = TypeVar("T")


@dataclass
class Work:
    """The part that is being worked on, if any."""

    part_id: str = ""


@contextmanager
def working_on(part_id: str = "") -> Iterator[Work]:
    """Whatever an author's values make go wrong in here fails the draw, and names the part."""
    work = Work(part_id)
    try:
        yield work
    except DrawError as error:
        error.part = error.part or work.part_id
        raise
    except (ArithmeticError, TypeError, ValueError, RecursionError) as error:
        raise DrawError(f"A value cannot be used where it stands: {error}", part=work.part_id) from error


def for_each_part(scope: Scope, make: Callable[[Part, Scope], T]) -> dict[str, T]:
    made = {}
    with working_on() as work:
        for part in scope.item.parts:
            work.part_id = part.id
            made[part.id] = make(part, scope)
    return made


def make_variant(draw: Draw, index: int) -> Variant:
    item = draw.item
    factors = {}
    if item.data:
        from question_bank.variants.datasets import factors_of

        factors = {name: factors_of(draw.table(name)) for name in item.data}
    return Variant(
        item=item.id,
        index=index,
        salt=draw.salt,
        recipe=recipe(draw),
        givens=dict(draw.givens),
        data={name: draw.csv(name) for name in item.data},
        factors=factors,
        downloads=tuple(name for name, data in item.data.items() if data.download),
        hidden=tuple({name: hidden.csv(name) for name in item.data} for hidden in draw.hidden),
        blocks=statement(draw.scope),
        parts=tuple(for_each_part(draw.scope, _shown).values()),
    )


def recipe(draw: Draw) -> dict[str, str]:
    """A digest of how each given and data set is drawn, by which an edit that would change them is noticed."""
    return draw.item.given_digests | {name: derive(draw.recipe(name)) for name in draw.item.data}


def make_keys(draw: Draw) -> Keys:
    return Keys(parts=for_each_part(draw.scope, _keys), solution=draw.item.solution.fill(draw.scope))


def _shown(part: Part, scope: Scope) -> ShownPart:
    return ShownPart(id=part.id, kind=part.kind, ask=part.ask.fill(scope, in_full=True), widget=part.show(scope))


def _keys(part: Part, scope: Scope) -> PartKeys:
    return PartKeys(
        key=part.make_key(scope), feedback=part.feedback(scope), hints=tuple([hint.fill(scope) for hint in part.hints])
    )
