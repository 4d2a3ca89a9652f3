"""Cutting a long list into pieces that a query or a worker takes one at a time."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def batched(values: Sequence[T], size: int) -> list[Sequence[T]]:
    return [values[start : start + size] for start in range(0, len(values), size)]
