"""The kinds of answer, by name."""

from collections.abc import Mapping
from typing import Any

from answers.choice import ChoiceKey
from answers.essay import EssayKey
from answers.formula import FormulaKey
from answers.key import Key
from answers.matching import MatchingKey
from answers.matrix import MatrixKey
from answers.model import ModelKey
from answers.number import NumberKey
from answers.ordering import OrderingKey

KINDS: dict[str, type[Key]] = {
    "number": NumberKey,
    "formula": FormulaKey,
    "model": ModelKey,
    "matrix": MatrixKey,
    "choice": ChoiceKey,
    "ordering": OrderingKey,
    "matching": MatchingKey,
    "essay": EssayKey,
}


def load_key(stored: Mapping[str, Any]) -> Key:
    """The key that `key.model_dump(mode="json")` stored."""
    return KINDS[stored["kind"]].model_validate(stored)
