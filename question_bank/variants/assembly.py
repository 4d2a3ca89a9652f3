"""From a draw to the variant and keys that are stored."""

from collections.abc import Iterator
from contextlib import contextmanager

from question_bank.format.problems import DrawError
from question_bank.parts.base import Part
from question_bank.variants.draw import Draw
from question_bank.variants.figures import statement
from question_bank.variants.scope import Scope
from question_bank.variants.shuffle import derive
from question_bank.variants.values import Keys, PartKeys, ShownPart, Variant


@contextmanager
def working_on(part_id: str = "") -> Iterator[None]:
    """Whatever an author's values make go wrong in here fails the draw, and names the part."""
    try:
        yield
    except DrawError as error:
        error.part = error.part or part_id
        raise
    except (ArithmeticError, TypeError, ValueError, RecursionError) as error:
        raise DrawError(f"A value cannot be used where it stands: {error}", part=part_id) from error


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
        parts=tuple(_shown(part, draw.scope) for part in item.parts),
    )


def recipe(draw: Draw) -> dict[str, str]:
    """A digest of how each given and data set is drawn, by which an edit that would change them is noticed."""
    return draw.item.given_digests | {name: derive(draw.recipe(name)) for name in draw.item.data}


def make_keys(draw: Draw) -> Keys:
    scope = draw.scope
    return Keys(
        parts={part.id: _keys(part, scope) for part in draw.item.parts}, solution=draw.item.solution.fill(scope)
    )


def _shown(part: Part, scope: Scope) -> ShownPart:
    with working_on(part.id):
        return ShownPart(id=part.id, kind=part.kind, ask=part.ask.fill(scope, in_full=True), widget=part.show(scope))


def _keys(part: Part, scope: Scope) -> PartKeys:
    with working_on(part.id):
        return PartKeys(
            key=part.make_key(scope),
            feedback={name: part.feedback(name, scope) for name in part.mistake_names()},
            hints=tuple(hint.fill(scope) for hint in part.hints),
        )
