"""From a class list, as a platform, a registrar or a spreadsheet saves it or a person pastes it, to people."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import IO

from courses.rosters.checks import check_person
from courses.rosters.person import KEYS, Person
from tables.limits import Limits, TableError
from tables.rows import Row, decode_text, is_workbook, read_rows
from ui.errors import Refusal, TooLarge

LIMITS = Limits(rows=20_000, megabytes=20)

HEADINGS = {
    "name": ["Name", "Full name", "Student", "Student Name"],
    "given_name": ["First name", "Given Name", "Vorname", "Prénom"],
    "family_name": ["Last name", "Surname", "Family Name", "Nachname", "Nom"],
    "email": ["Email", "Email address", "Courriel"],
    "username": ["Username", "SIS Login ID"],
    "student_id": [
        *("Student ID", "Student Number", "ID number", "SIS User ID", "OrgDefinedId"),
        *("Matrikelnummer", "Numéro étudiant"),
    ],
    "section": ["Section", "Sections", "Groups", "Gruppe", "Groupe"],
    "platform_id": ["ID"],
}
NAMES = {"name", "given_name", "family_name"}
DETAILS = (*KEYS, "name", "given_name", "family_name", "section", "platform_id")
SUFFIX = re.compile(r"(Jr\.?|Sr\.?|II|III|IV), *")
PASTED_ENTRY = re.compile(
    r'(?=[^\s,;])(?:(?:"(?P<quoted>(?:[^"\\]|\\.)*+)"\s*|(?P<name>[^<>,;]*+))<(?P<email>[^<>]*+)>|(?P<bare>[^,;]++))'
)
PASTED_ADDRESS = re.compile(r"<([^<>@]*+@[^<>]*+)>")
BARE_ADDRESS = re.compile(r"\s*+[^\s,;@]++@")


def _plain(heading: str) -> str:
    return re.sub(r"[\s_\-\u2010-\u2013]", "", heading.casefold())


FIELD_OF = {_plain(heading): field for field, headings in HEADINGS.items() for heading in headings}


def read_roster(content: bytes) -> list[Person]:
    """The people, in order of first appearance. Any row that cannot be read refuses the whole list."""
    try:
        people = _merged(_entries(content))
    except TableError as error:
        raise Refusal(str(error)) from error
    if not people:
        raise Refusal("The list has nobody in it with an email address, a username or a student id.")
    return people


def read_given(file: IO[bytes] | None = None, text: str = "") -> list[Person]:
    """Read whichever was given: an uploaded file or a pasted list."""
    if (file is not None) == bool(text.strip()):
        raise Refusal("Give either a file or a pasted list.")
    # One byte past the limit is enough for the reader to refuse it.
    return read_roster(text.encode() if file is None else file.read(LIMITS.megabytes * 2**20 + 1))


def _entries(content: bytes) -> Iterator[Person]:
    text = "" if is_workbook(content) else decode_text(content, LIMITS)
    may_be_pasted = bool(PASTED_ADDRESS.search(text) or BARE_ADDRESS.match(text))
    try:
        rows = iter(read_rows(content, LIMITS))
    except TableError:
        if not may_be_pasted:
            raise
        rows = iter(())
    for row in rows:
        if columns := _columns(row):
            return _tabled(rows, columns)
    if may_be_pasted:
        return _pasted(text)
    raise Refusal(
        "No header was found. A roster needs a row with a name column (Name, or First name and Last name) and an "
        "Email, Username or Student ID column. Or paste entries such as: Given Family <address@example.edu>"
    )


def _columns(row: Row) -> dict[str, list[int]]:
    """Where each field is, if this row is the header."""
    columns: dict[str, list[int]] = {}
    for index, cell in enumerate(row.cells):
        if field := FIELD_OF.get(_plain(cell)):
            columns.setdefault(field, []).append(index)
    if not (columns.keys() & NAMES and columns.keys() & KEYS.keys()):
        return {}
    # Only in Canvas's export is "ID" the platform's own number.
    if not any(_plain(cell) in ("sisuserid", "sisloginid") for cell in row.cells):
        columns.pop("platform_id", None)
    # "Name" beside a given name, with no other family name, is the family name, as in "Name; Vorname".
    if "given_name" in columns and "family_name" not in columns and "name" in columns:
        columns["name_or_family_name"] = columns.pop("name")
    return columns


def _tabled(rows: Iterable[Row], columns: dict[str, list[int]]) -> Iterator[Person]:
    for row in rows:
        cells = row.cells
        values = {
            field: next((cells[i] for i in indexes if i < len(cells) and cells[i]), "")
            for field, indexes in columns.items()
        }
        if any(FIELD_OF.get(_plain(values[key])) == key for key in KEYS if key in values) and _columns(row):
            continue
        email = values.get("email", "").lower()
        person = Person(
            email=address[1].strip() if (address := PASTED_ADDRESS.search(email)) else email.removeprefix("mailto:"),
            username=values.get("username", "").removeprefix("#"),
            student_id=values.get("student_id", "").removeprefix("#"),
            section=values.get("section", ""),
            platform_id=values.get("platform_id", ""),
            row=row.line,
        )
        given, family = values.get("given_name", ""), values.get("family_name", "")
        whole = values.get("name", "")
        if other := values.get("name_or_family_name"):
            whole, given, family = (other, "", "") if set(given.split()) < set(other.split()) else ("", given, other)
        _name(person, whole, given, family)
        if person.identifiers() and not _is_stand_in(person) and not _is_footer(row, person):
            yield person


def _name(person: Person, whole: str, given: str = "", family: str = "") -> None:
    if not (given or family) and "," in whole:
        family, given = (part.strip() for part in whole.split(",", 1))
        # In "Family, Jr., Given" the suffix belongs with the family name.
        if (suffixed := SUFFIX.match(given)) is not None:
            family, given = f"{family}, {suffixed[1]}", given[suffixed.end() :]
    person.given_name, person.family_name = given, family
    person.name = f"{given} {family}".strip() or whole


def _is_stand_in(person: Person) -> bool:
    if person.username.lower().endswith("_previewuser"):
        return True
    # Canvas gives its Test Student no student id or address, and at most a made-up login.
    return person.name == "Test Student" and not (person.student_id or person.email)


def _is_footer(row: Row, person: Person) -> bool:
    """A line such as "Total enrolled: 6" may stand alone under the column of ids."""
    filled = [cell for cell in row.cells if cell]
    return (
        not person.name
        and " " in filled[0]
        and "@" not in filled[0]
        and filled[0].lower() in dict(person.identifiers()).values()
    )


def _pasted(text: str) -> Iterator[Person]:
    for number, line in enumerate(unicodedata.normalize("NFC", text).splitlines(), start=1):
        for entry in PASTED_ENTRY.finditer(line):
            person = Person(email=(entry["email"] or entry["bare"] or "").strip().lower(), row=number)
            if "@" not in person.email:
                raise Refusal(
                    f"Row {number}: “{entry[0][:80]}” has no email address. Write each person as "
                    'Given Family <address>, with a name that holds a comma in double quotes: "Family, Given" <address>'
                )
            name = re.sub(r"\\(.)", r"\1", entry["quoted"]) if entry["quoted"] else entry["name"] or ""
            _name(person, re.sub(r"^'(?=[=+\-@])", "", " ".join(name.split())))
            yield person


def _merged(entries: Iterable[Person]) -> list[Person]:
    """Entries that share an email, a username or a student id are one person, and fill each other's blanks."""
    people: dict[int, Person] = {}
    owners: dict[tuple[str, str], int] = {}
    for position, entry in enumerate(entries):
        check_person(entry)
        number = position
        people[number] = entry
        # An entry can join two earlier ones, as when it has the email of one and the id of the other.
        same = sorted({owners[key] for key in entry.identifiers() if key in owners})
        for earlier in reversed(same):
            _absorb(people[earlier], people.pop(number))
            number = earlier
        for key in people[number].identifiers():
            owners[key] = number
        if len(people) > LIMITS.rows:
            raise TooLarge(f"A roster may hold at most {LIMITS.rows:,} people.")
    return list(people.values())


def _absorb(person: Person, later: Person) -> None:
    shared = next(field for field, value in later.identifiers() if (field, value) in person.identifiers())
    rows = f"Rows {person.row} and {later.row}" if person.row != later.row else f"Two entries of row {person.row}"
    sharing = f"{rows} share the {KEYS[shared]} {getattr(person, shared)}"
    if person.name and later.name and person.name.casefold() != later.name.casefold():
        raise Refusal(f"{sharing}, but have different names: {person.name} and {later.name}.")
    if person.student_id and later.student_id and person.student_id.lower() != later.student_id.lower():
        raise Refusal(f"{sharing}, but have different student ids: {person.student_id} and {later.student_id}.")
    for field in DETAILS:
        setattr(person, field, getattr(person, field) or getattr(later, field))
    if later.section and later.section != person.section and later.section not in person.more_sections:
        person.more_sections.append(later.section)
