"""What every kind of part provides. A new kind subclasses `Part` and is listed in kinds.py."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import Field

from question_bank.format.fields import Amount, Name, Strict, Text
from question_bank.format.problems import Place
from question_bank.format.templates import Template
from question_bank.parts.verdict import PartVerdict, Preview
from question_bank.variants.values import Variant

if TYPE_CHECKING:
    from question_bank.format.item import Item
    from question_bank.variants.scope import Scope

Json = dict[str, Any]


@dataclass(frozen=True)
class Failure:
    """Why a draw may not reach a student. Reports count equal messages, so keep the draw's numbers out."""

    check: str
    message: str
    advice: str = ""


@dataclass(frozen=True)
class Sample:
    """An answer as a student would submit it: the right one (with no name), or that of a named mistake."""

    name: str | None
    answer: str
    html: str


@dataclass(frozen=True)
class Marking:
    """What a part needs in order to judge an answer."""

    item: Item
    key: Json
    widget: Json
    variant: Variant
    language: str = "python"


class Part(Strict):
    runs_code: ClassVar[bool] = False
    marked_by_person: ClassVar[bool] = False

    id: Name
    kind: str
    ask: Text
    points: Amount = Fraction(1)
    hints: tuple[Text, ...] = Field((), max_length=10)

    def hidden_sets(self) -> int:
        """How many more copies of the item's data, with the same givens, this part is marked on."""
        return 0

    def is_constant(self, item: Item) -> bool:
        """Whether the key is certain to be the same in every variant, so that it is built and tested once."""
        return False

    def mistake_names(self) -> Iterable[str]:
        return ()

    def own_feedback(self, name: str) -> Template | None:
        """This part's words for a mistake, in place of the item's or the catalogue's."""
        return None

    def wording(self, name: str, item: Item) -> Template:
        return self.own_feedback(name) or item.feedback[name]

    def feedback(self, scope: Scope) -> dict[str, str]:
        """Markdown for a student who made each mistake, in the numbers of their variant."""
        return {name: wording.fill(scope) for name, wording in scope.item.wordings[self.id].items()}

    def faults(self, item: Item) -> Iterable[tuple[Place, str]]:
        """What is wrong with this part in `item`, whatever is drawn. Places start at the part."""
        return ()

    @abstractmethod
    def show(self, scope: Scope) -> Json:
        """What the student's widget needs. It is public."""

    @abstractmethod
    def make_key(self, scope: Scope) -> Json: ...

    @abstractmethod
    def failures(self, scope: Scope, key: Json) -> Iterable[Failure]: ...

    @abstractmethod
    def samples(self, scope: Scope, key: Json) -> list[Sample]: ...

    def one_spelling(self, typed: str, widget: Json) -> str:
        """What tells an unchanged answer from a new one."""
        return typed.strip()

    @abstractmethod
    def read(self, typed: str, widget: Json) -> Preview: ...

    @abstractmethod
    def judge(self, typed: str, marking: Marking) -> PartVerdict:
        """The verdict, with the names of any mistakes. Their feedback is added by the caller."""

    def instruction(self, widget: Json) -> str:
        """One plain sentence on what to enter."""
        return ""

    def present(self, widget: Json) -> Json:
        """The stored widget, as pages and the API get it."""
        return widget

    def change_from(self, shown: Json, widget: Json) -> str | None:
        """Why `widget`, of a corrected item, cannot stand for the one that students were shown."""
        return None if shown == widget else "what is asked for or offered has changed"

    def key_label(self, key: Json) -> str | None:
        """A short text by which equal keys of different variants are counted, where that makes sense."""
        return None

    def reproduces(self, key: Json, expected: Any, mistake: str | None) -> str | None:
        """Why a value from the item's `checks` is not this key, or not that mistake's value. None if it is."""
        return "this kind of part takes no checks"
