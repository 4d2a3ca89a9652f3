"""Why an expression could not be read or worked out."""

from collections.abc import Iterable
from difflib import get_close_matches


class ExpressionError(ValueError):
    """A fault in an expression. `position` counts characters from 0, where the place is known."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.position = position

    def __str__(self) -> str:
        if self.position is None:
            return self.message
        return f"{self.message.removesuffix('.')} (at character {self.position + 1})"


def quoted(text: str) -> str:
    """A short piece of what was typed, safe to store and print."""
    shown = "".join(c if c.isprintable() else " " if c.isspace() else f"U+{ord(c):04X}" for c in text[:40])
    return f"“{shown}{'…' if len(text) > 40 else ''}”"


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or nothing if none is near."""
    folded = {candidate.lower(): candidate for candidate in sorted(known)}
    near = get_close_matches(name[:40].lower(), folded, n=1)
    return f" Did you mean {quoted(folded[near[0]])}?" if near else ""


def unknown(what: str, name: str, known: Iterable[str], position: int | None = None) -> ExpressionError:
    return ExpressionError(f"There is no {what} {quoted(name)}.{suggestion(name, known)}", position)
