"""Small changes to an item's YAML that leave its comments and layout as they were."""

import json
import re
from fractions import Fraction
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from ui.errors import Refusal

_AMOUNT = re.compile(r"\d{0,6}\.?\d{1,6}|\d{1,6}/[1-9]\d{0,5}", re.ASCII)


def set_field(source: str, part_id: str, name: str, value: str) -> str:
    """The file with one field of a part set (or, for `also`, added to), and every other character as it was."""
    part, text = _part_in(source, part_id), _scalar(value)
    if name == "also":
        others = _entries(part)[name][1].value if name in _entries(part) else []
        text = f"[{', '.join([*(_scalar(str(node.value)) for node in others), text])}]"
    source = _set(source, part, name, text)
    if name == "points" and "rubric" in _entries(part) and _AMOUNT.fullmatch(value) and Fraction(value):
        return _scale_rubric(source, part_id, Fraction(value))
    return source


def _scale_rubric(source: str, part_id: str, points: Fraction) -> str:
    """An essay's rubric must add up to its points, and each line keeps its share."""
    lines = _entries(_part_in(source, part_id))["rubric"][1].value
    fields = [_entries(line) if isinstance(line, MappingNode) else {} for line in lines]
    worths = [Fraction(each["points"][1].value if "points" in each else 1) for each in fields]
    # From the last, so that the places of the others stay true.
    for line, worth in reversed(list(zip(lines, worths, strict=True)) if any(worths) else []):
        source = _set(source, line, "points", str(worth * points / sum(worths)))
    return source


def accept_option(source: str, part_id: str, number: int) -> str:
    """The file with one more of a choice's options marked as right. They are numbered from 1, as in the file."""
    entries = _entries(_part_in(source, part_id))
    if entries["kind"][1].value != "choice" or not 1 <= number <= len(entries["options"][1].value):
        raise Refusal(f"The part “{part_id}” has no option {number} to accept.")
    return _set(source, entries["options"][1].value[number - 1], "right", "true")


def _part_in(source: str, part_id: str) -> MappingNode:
    try:
        parts: list[MappingNode] = _entries(YAML(typ="safe", pure=True).compose(source))["parts"][1].value
        return next(node for node in parts if _entries(node)["id"][1].value == part_id)
    except (KeyError, StopIteration, YAMLError):
        raise Refusal(f"The part “{part_id}” cannot be found in the item's file. Edit the file instead.") from None


def _set(source: str, mapping: MappingNode | ScalarNode, name: str, text: str) -> str:
    """An option or a rubric line may be written as its text alone."""
    if isinstance(mapping, ScalarNode):
        words = json.dumps(mapping.value, ensure_ascii=False)
        return f"{source[: mapping.start_mark.index]}{{text: {words}, {name}: {text}}}{_after(source, mapping)}"
    entries = _entries(mapping)
    if name not in entries:
        mark = (entries.get("key") or entries.get("ask") or mapping.value[0])[0].start_mark
        gap = ", " if mapping.flow_style else "\n" + " " * mark.column
        return f"{source[: mark.index]}{name}: {text}{gap}{source[mark.index :]}"
    key, old = entries[name]
    if old.start_mark.index < key.end_mark.index:
        raise Refusal(f"That “{name}” is an alias of another value. Edit the item's file instead.")
    return f"{source[: key.end_mark.index]}: {text}{_after(source, old)}"


def _after(source: str, node: Node) -> str:
    """A block's node takes in the line ends after it, which must stay."""
    return source[len(source[: node.end_mark.index].rstrip()) :]


def _entries(mapping: MappingNode) -> dict[str, tuple[ScalarNode, Any]]:
    return {key.value: (key, value) for key, value in mapping.value}


def _scalar(text: str) -> str:
    if text.replace(".", "", 1).isdecimal() and text.isascii():
        return text
    return "'" + " ".join(text.split()).replace("'", "''") + "'"
