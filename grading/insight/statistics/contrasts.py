"""The ways in which one given divides the students who answered a question."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import median_low
from typing import Any

MOST_LEVELS = 8
FEW_NUMBERS = 4
LONGEST_LABEL = 60


@dataclass(frozen=True)
class Contrast:
    group: str
    others: str
    members: list[int]


def contrasts_of(name: str, values: Mapping[int, Any]) -> Iterator[Contrast]:
    """Each of a few values against the rest. Of many numbers, the high against the low, and any that are negative."""
    levels: dict[str, list[int]] = defaultdict(list)
    for student, value in values.items():
        levels[json.dumps(value, ensure_ascii=False)].append(student)
    numbers = {student: _numbers_in(value) for student, value in values.items()}
    is_numeric = all(numbers.values())
    if len(levels) <= (FEW_NUMBERS if is_numeric else MOST_LEVELS):
        texts = sorted(levels)
        labels = _labels([json.loads(text) for text in texts])
        if len(levels) == 2:
            yield Contrast(f"{name} = {labels[1]}", f"{name} = {labels[0]}", levels[texts[1]])
        elif len(levels) > 2:
            for text, label in zip(texts, labels, strict=True):
                yield Contrast(f"{name} = {label}", "its other values", levels[text])
    elif is_numeric:
        several = any(len(own) > 1 for own in numbers.values())
        means = {student: sum(own) / len(own) for student, own in numbers.items()}
        middle, subject = median_low(means.values()), f"mean of {name}" if several else name
        high = [student for student, mean in means.items() if mean > middle]
        yield Contrast(f"{subject} above {middle:.4g}", f"{middle:.4g} or less", high)
        negative = [student for student, own in numbers.items() if min(own) < 0]
        yield Contrast(
            f"{name} {'has a negative entry' if several else 'negative'}",
            "no negative entry" if several else "0 or more",
            negative,
        )


def _numbers_in(value: Any) -> list[float]:
    if isinstance(value, list):
        return [number for element in value for number in _numbers_in(element)]
    return [value] if type(value) in (int, float) else []


def _labels(values: list[Any]) -> list[str]:
    """A record goes by the first of its fields that tells it from the others."""
    if values and all(isinstance(value, dict) for value in values):
        columns = ([value.get(field) for value in values] for field in values[0])
        values = next((column for column in columns if len(set(map(str, column))) == len(values)), values)
    return [str(value)[:LONGEST_LABEL] for value in values]
