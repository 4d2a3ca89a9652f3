"""One person, as a roster gives them."""

from dataclasses import dataclass, field

KEYS = {"email": "email", "username": "username", "student_id": "student id"}
"""The fields that tell people apart, and their names in messages."""


@dataclass(slots=True)
class Person:
    """What the roster does not give is empty."""

    name: str = ""
    email: str = ""
    username: str = ""
    student_id: str = ""
    section: str = ""
    given_name: str = ""
    family_name: str = ""
    platform_id: str = ""
    row: int = 0
    more_sections: list[str] = field(default_factory=list)
    """From the person's further rows, in a list that has a row for each section that they are in."""

    @property
    def label(self) -> str:
        return self.name or self.email or self.username or self.student_id

    @property
    def place(self) -> str:
        """The start of a message about this person."""
        return f"Row {self.row} ({self.label[:80]})" if self.row else self.label[:80]

    def identifiers(self) -> list[tuple[str, str]]:
        return [(key, value.lower()) for key in KEYS if (value := getattr(self, key))]
