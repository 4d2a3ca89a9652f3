"""People's text, for places that have no way to escape it: mail, and a terminal."""

import re

CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""What moves a terminal's cursor, or turns the writing round. Tabs and line feeds are not among them."""


def one_line(text: str) -> str:
    return " ".join(CONTROLS.sub(" ", text).split())


def with_controls_spelt_out(text: str) -> str:
    """As JSON spells them, so that JSON keeps its meaning."""
    return CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
