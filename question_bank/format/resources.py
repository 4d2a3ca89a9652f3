"""What an item takes from its bank: the catalogue of mistakes, and CSV files."""

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, field_validator

from question_bank.format.document import Document
from question_bank.format.fields import Slug, Strict, read_text


class Mistake(Strict):
    """`title` labels the mistake in reports. `feedback` is Markdown, and may name the values of the item."""

    title: str = Field(min_length=1, max_length=200)
    feedback: str

    @field_validator("feedback")
    @classmethod
    def _is_a_text(cls, feedback: str) -> str:
        return read_text(feedback).source


class Resources(BaseModel):
    model_config = ConfigDict(frozen=True)

    mistakes: dict[str, Mistake] = {}
    files: dict[str, str] = {}


_CATALOGUE = TypeAdapter(dict[Slug, Mistake])


def load_catalogue(text: str) -> dict[str, Mistake]:
    return Document(text).validate(_CATALOGUE)
