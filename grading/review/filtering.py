"""The queue's query parameters, which pages and the API read alike."""

from typing import Any

from rest_framework import serializers as s

from grading.models import Outcome
from grading.review.queue import Filters, Show
from ui.errors import Refusal

OUTCOMES = [(outcome.value, outcome.label) for outcome in Outcome if outcome != Outcome.WITHDRAWN]
NARROWING = ("item", "part", "student", "q", "outcome", "mistake")


def identifier(help_text: str = "", **options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=0, max_value=2**53, help_text=help_text, **options)


class FiltersSerializer(s.Serializer[Any]):
    show = s.ChoiceField(
        Show.choices, required=False, help_text=f"By default `needs`, or `all` with any of {', '.join(NARROWING)}."
    )
    assignment = identifier(required=False)
    item = identifier("An item of an assignment.", required=False)
    part = s.CharField(max_length=100, required=False)
    section = identifier(required=False)
    student = identifier("An enrolment.", required=False)
    q = s.CharField(max_length=200, required=False, help_text="Words of a student's name, address or id.")
    outcome = s.ChoiceField(OUTCOMES, required=False, help_text="Of the mark in force.")
    mistake = s.CharField(max_length=200, required=False, help_text="Its name, as the machine found it.")


def read_filters(query: Any) -> Filters:
    given = FiltersSerializer(data={name: query[name] for name in query if query[name].strip()})
    if not given.is_valid():
        name, problems = next(iter(given.errors.items()))
        raise Refusal(f"The filter “{name}” cannot be used. {problems[0]}")
    chosen = dict(given.validated_data)
    chosen.setdefault("show", Show.ALL.value if any(name in chosen for name in NARROWING) else Show.NEEDS.value)
    return Filters(**chosen)
