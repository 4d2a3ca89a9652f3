"""The checks that span an item's fields: every name means something, and nothing gives a key away."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from expressions import Expression, ExpressionError
from expressions.errors import suggestion
from expressions.tree import Literal, Name, Operation, walk
from question_bank.format.data import Simulated
from question_bank.format.fields import names_in, written_in
from question_bank.format.givens import OneOf
from question_bank.format.item import Item
from question_bank.format.problems import Place
from question_bank.format.templates import Template
from question_bank.parts.typed import TypedPart, WithMistakes
from question_bank.rendering.markdown import maths_problems
from question_bank.variants.fit_record import FIELDS, FIT_FUNCTIONS

MAX_CHAIN = 25

Fault = tuple[Place, str, int]
"""A place, what is wrong there, and how many lines into a block of text it is."""

_RESERVED = {"and", "or", "not", "if", "elif", "else", "end", "for", "in", "true", "false"}
_CRAMPED = re.compile(r"\{\{(\w+) ?\}\}|\{\{ (\w+)\}\}")


def faults_of(item: Item) -> Iterator[Fault]:
    yield from _clashes(item)
    designs = {name: data.design for name, data in item.data.items() if isinstance(data, Simulated)}
    for place, written in (*written_in(item), *written_in(designs, ("data",))):
        yield from ((place, message, line) for message, line in faults_in(written, item))
    yield from _references(item)
    yield from _order(item)
    for position, part in enumerate(item.parts):
        yield from ((("parts", position, *place), message, 0) for place, message in part.faults(item))


def faults_in(written: Expression | Template, item: Item) -> Iterator[tuple[str, int]]:
    if isinstance(written, Expression):
        yield from ((message, 0) for message in _unknown_names(written, item))
        return
    for placeholder in written.placeholders:
        yield from ((message, placeholder.line) for message in _unknown_names(placeholder.expression, item))
        if written is not item.text and placeholder.expression.source in {*item.plots, *item.outputs}:
            yield "Plots and fitted output can be placed only in the item's 'text'.", placeholder.line
    for match in _CRAMPED.finditer(written.source):
        if (name := match[1] or match[2]) in item.uses:
            line = written.source.count("\n", 0, match.start())
            yield f"A placeholder needs a space on each side: {{{{ {name} }}}}.", line
    yield from ((message, line) for line, message in maths_problems(written.skeleton()))


def _unknown_names(expression: Expression, item: Item) -> Iterator[str]:
    for part in item.parts:
        if part.id in expression.names and part.id not in item.uses:
            yield f"The part '{part.id}' has no value to use: only a number, or a matrix of numbers, has one."
            return
    try:
        expression.check(item.uses, FIT_FUNCTIONS)
    except ExpressionError as error:
        yield error.message
    for node in walk(expression.tree):
        match node:
            case Operation("index", (Name(name), Literal(str(field)))) if name in expression.names:
                fields = _fields_of(name, item)
                if fields is not None and field not in fields:
                    yield f"'{name}' has no field '{field}'.{suggestion(field, fields)}"


def _fields_of(name: str, item: Item) -> list[str] | None:
    if name in item.fits:
        return list(FIELDS)
    given = item.given.get(name)
    return list(given.values[0]) if isinstance(given, OneOf) and isinstance(given.values[0], dict) else None


def _definitions(item: Item) -> Iterator[tuple[str, Place]]:
    for section in ("given", "let", "data", "fits", "tables", "outputs", "plots"):
        yield from ((name, (section, name)) for name in getattr(item, section))
    yield from ((part.id, ("parts", position, "id")) for position, part in enumerate(item.parts))


def _clashes(item: Item) -> Iterator[Fault]:
    seen: dict[str, Place] = {}
    for name, place in _definitions(item):
        if name in _RESERVED:
            yield place, f"'{name}' is a word of the expression language: choose another name.", 0
        elif name in seen:
            yield place, f"The name '{name}' is already used under '{seen[name][0]}'.", 0
        seen[name] = place


def _references(item: Item) -> Iterator[Fault]:
    def missing(place: Place, what: str, name: str, known: list[str]) -> Iterator[Fault]:
        if name not in known:
            yield place, f"There is no {what} '{name}'.{suggestion(name, known)}", 0

    for name, fit in item.fits.items():
        if fit.data is None and len(item.data) != 1:
            yield ("fits", name), "Say which of the item's data sets this fits, with 'data'.", 0
        else:
            yield from missing(("fits", name, "data"), "data set", item.data_name(fit.data), list(item.data))
    for name, table in item.tables.items():
        if table.data:
            yield from missing(("tables", name, "data"), "data set", table.data, list(item.data))
    for name, output in item.outputs.items():
        yield from missing(("outputs", name, "fit"), "fit", output.fit, list(item.fits))
    parts = [part.id for part in item.parts]
    for position, part in enumerate(item.parts):
        earlier = {each.id: list(each.mistake_names()) for each in item.parts[:position] if isinstance(each, TypedPart)}
        for name, slip in part.mistakes.items() if isinstance(part, WithMistakes) else ():
            for source, mistake in slip.follows.items():
                place = ("parts", position, "mistakes", name, "follows", source)
                yield from missing(place, "earlier part", source, list(earlier))
                yield from missing(place, f"mistake in '{source}' named", mistake, earlier.get(source, [mistake]))
    for position, check in enumerate(item.checks):
        for name in check.given:
            yield from missing(("checks", position, "given", name), "given or let", name, [*item.given, *item.let])
        for field, names in (("keys", check.keys), ("mistakes", check.mistakes)):
            for name in names:
                yield from missing(("checks", position, field, name), "part", name, parts)


def _order(item: Item) -> Iterator[Fault]:
    places = dict(_definitions(item))
    depth: dict[str, int] = {}
    try:
        for name in TopologicalSorter(item.uses).static_order():
            depth[name] = 1 + max((depth[used] for used in item.uses[name]), default=0)
            if depth[name] > MAX_CHAIN:
                yield places[name], f"'{name}' ends a chain of more than {MAX_CHAIN} definitions.", 0
                return
    except CycleError as error:
        circle = error.args[1][::-1]
        yield places[circle[0]], f"'{circle[0]}' is defined through itself: {' → '.join(circle)}.", 0
        return
    shown: list[tuple[Place, frozenset[str]]] = [(("text",), names_in(item.text))]
    shown += [(places[name], item.uses[name]) for name in (*item.unplaced, *item.data)]
    shown += [(("parts", position, "ask"), names_in(part.ask)) for position, part in enumerate(item.parts)]
    for place, names in shown:
        for name in sorted(item.reach(names) & item.numeric_parts.keys()):
            yield place, f"This would show students the key of the part '{name}'.", 0
    for position, part in enumerate(item.parts):
        for later in item.parts[position + 1 :]:
            if part.id in item.numeric_parts and later.id in item.reach(item.numeric_parts[part.id].names):
                yield ("parts", position, "key"), f"A part may use only earlier parts, and '{later.id}' is later.", 0
