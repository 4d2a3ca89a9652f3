"""A variant and its keys, as they are stored. Texts are Markdown with every placeholder filled in."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Block(Stored):
    """A stretch of a statement: text, a fit's output in each program, or a plot's numbers with `text` as caption."""

    kind: Literal["text", "output", "plot"]
    text: str = ""
    outputs: dict[str, str] = Field(default_factory=dict)
    plot: dict[str, Any] = Field(default_factory=dict)


class ShownPart(Stored):
    id: str
    kind: str
    ask: str
    widget: dict[str, Any]


class Variant(Stored):
    """All that one student's question was made from.

    Students get `student_view` and the data named in `downloads`, and never this: `givens` may hold the truth behind
    the data, `salt` orders the options, and `hidden` holds the data on which code is also run.
    """

    item: str
    index: int
    salt: str
    recipe: dict[str, str]
    givens: dict[str, Any]
    data: dict[str, str] = {}
    factors: dict[str, tuple[str, ...]] = {}
    downloads: tuple[str, ...] = ()
    hidden: tuple[dict[str, str], ...] = ()
    blocks: tuple[Block, ...]
    parts: tuple[ShownPart, ...]

    @property
    def fingerprint(self) -> str:
        """Equal for two variants with the same givens and data, however their options are ordered."""
        return hashlib.sha256(json.dumps([self.item, self.givens, self.data], sort_keys=True).encode()).hexdigest()

    def part(self, part_id: str) -> ShownPart:
        return {part.id: part for part in self.parts}[part_id]


class PartKeys(Stored):
    key: dict[str, Any]
    feedback: dict[str, str] = {}
    hints: tuple[str, ...] = ()


class Keys(Stored):
    parts: dict[str, PartKeys]
    solution: str = ""


@dataclass(frozen=True)
class Certified:
    """`next_index` is where the next variant of the same seed starts, so that its givens are new."""

    variant: Variant
    keys: Keys
    next_index: int
