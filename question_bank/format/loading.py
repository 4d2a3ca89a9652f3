"""From the text of an item file to an item, or to everything that is wrong with it."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from expressions import Expression
from expressions.errors import suggestion
from question_bank.format.data import Subsample
from question_bank.format.document import Document
from question_bank.format.item import Item
from question_bank.format.linking import Fault, faults_in, faults_of
from question_bank.format.problems import ItemError
from question_bank.format.resources import Mistake, Resources
from question_bank.format.templates import Template

MAX_PROBLEMS = 50


class _AsWritten(GenerateJsonSchema):
    def encode_default(self, dft: Any) -> Any:
        return dft.source if isinstance(dft, Expression | Template) else super().encode_default(dft)


@cache
def _adapter() -> TypeAdapter[Item]:
    return TypeAdapter(Item)


def load_item(text: str, resources: Resources) -> Item:
    document = Document(text)
    item = document.validate(_adapter())
    item._resources = _used(item, resources)
    faults = zip(range(MAX_PROBLEMS), _faults(item, resources), strict=False)
    if problems := [document.problem(*fault) for _, fault in faults]:
        raise ItemError(*problems)
    return item


def item_schema() -> dict[str, Any]:
    """A JSON Schema of item files, from which text editors offer completion."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **_adapter().json_schema(schema_generator=_AsWritten),
    }


def _used(item: Item, resources: Resources) -> Resources:
    mistakes = {}
    for name in (name for part in item.parts for name in part.mistake_names()):
        listed, own = resources.mistakes.get(name), item.mistakes.get(name)
        if own:
            title = own.title or (listed.title if listed else name.replace("-", " ").capitalize())
            mistakes[name] = Mistake(title=title, feedback=own.feedback.source)
        elif listed:
            mistakes[name] = listed
    files = (data.csv for data in item.data.values() if isinstance(data, Subsample))
    return Resources(
        mistakes=mistakes, files={name: resources.files[name] for name in files if name in resources.files}
    )


def _faults(item: Item, resources: Resources) -> Iterator[Fault]:
    yield from faults_of(item)
    for position, part in enumerate(item.parts):
        for name in part.mistake_names():
            place = ("parts", position, "mistakes", name)
            if name not in item.feedback:
                advice = suggestion(name, [*resources.mistakes, *item.mistakes])
                advice = advice or " Describe it under the item's own 'mistakes'."
                yield place, f"The catalogue has no mistake '{name}'.{advice}", 0
            elif name not in item.mistakes and not part.own_feedback(name):
                for message, _ in faults_in(item.feedback[name], item):
                    yield place, f"The catalogue's feedback for '{name}' needs rewording here. {message}", 0
    for name, data in item.data.items():
        if isinstance(data, Subsample) and data.csv not in resources.files:
            message = f"The bank has no file data/{data.csv}.{suggestion(data.csv, resources.files)}"
            yield ("data", name, "csv"), message, 0
