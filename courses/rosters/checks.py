"""What makes one person's details unusable."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from courses.rosters.person import Person
from ui.errors import Refusal

LONGEST = {"name": 150, "email": 150, "username": 150, "student_id": 64, "section": 200, "platform_id": 64}
# A spreadsheet shows a long number as 1.23E+11, and saves it so: the other digits are gone.
ROUNDED_BY_A_SPREADSHEET = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f]")


def check_person(person: Person) -> None:
    for field, longest in LONGEST.items():
        value = getattr(person, field)
        if len(value) > longest:
            raise Refusal(f"{person.place}: the {field.replace('_', ' ')} is longer than {longest} characters.")
        if CONTROL_CHARACTER.search(value):
            raise Refusal(f"Row {person.row}: the {field.replace('_', ' ')} holds a control character.")
    if person.email:
        try:
            validate_email(person.email)
        except ValidationError:
            raise Refusal(f"{person.place}: “{person.email}” is not an email address.") from None
    for value in (person.student_id, person.username):
        if ROUNDED_BY_A_SPREADSHEET.fullmatch(value):
            raise Refusal(
                f"{person.place}: a spreadsheet has rounded the id to {value}. "
                "Download the list again, or format that column as text."
            )
