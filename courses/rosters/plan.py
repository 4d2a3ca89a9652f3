"""What importing a roster would do to a course: who is added, changed, restored or missing. It changes nothing."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from courses.identity import Match, find_accounts
from courses.models import Course, Enrolment, Trust
from courses.rosters.person import KEYS, Person
from ui.errors import Refusal

UPDATED = {"name": "name", **KEYS, "platform_id": "platform id"}
BETWEEN_SECTIONS = re.compile(r"\s*[,;]\s*(?:and\s+)?|\s+and\s+")


@dataclass(slots=True)
class Addition:
    person: Person
    match: Match
    sections: list[str]
    new_account: bool

    @property
    def note(self) -> str:
        account = "New account" if self.new_account else "Has an account"
        link = [] if self.match.trust == Trust.TRUSTED else ["may need a joining link"]
        return "; ".join([account, *link, *self.sections])


@dataclass(slots=True)
class Change:
    person: Person
    enrolment: Enrolment
    values: dict[str, str]
    sections: list[str] | None
    """None: they stay in the sections that they are in."""
    note: str


@dataclass(frozen=True, slots=True)
class Line:
    """One line of the preview."""

    action: str
    who: Person | Enrolment
    note: str = ""


@dataclass(slots=True)
class Plan:
    added: list[Addition] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    missing: list[Enrolment] = field(default_factory=list)
    staff: list[Enrolment] = field(default_factory=list)
    """On the list, but teaching the course: a roster never changes them."""
    unchanged: int = 0

    def lines(self) -> list[Line]:
        """What needs a second look comes first."""
        return [
            *(Line("missing", enrolment, "Not on this list") for enrolment in self.missing),
            *(Line("changed", change.person, change.note) for change in self.changed),
            *(Line("staff", enrolment, "On the staff, so left as they are") for enrolment in self.staff),
            *(Line("added", addition.person, addition.note) for addition in self.added),
        ]

    def summary(self, dropped_missing: bool) -> str:
        missing = f"{len(self.missing):,} {'dropped' if dropped_missing else 'missing and kept'}"
        return f"{len(self.added):,} added, {len(self.changed):,} changed, {self.unchanged:,} unchanged, {missing}"


def plan_import(course: Course, people: Sequence[Person]) -> Plan:
    enrolled = list(course.enrolments.filter(is_preview=False).order_by("sort_name"))
    places = defaultdict(list)
    for enrolment_id, name in Enrolment.sections.through.objects.filter(section__course=course).values_list(
        "enrolment", "section__name"
    ):
        places[enrolment_id].append(name)
    section_names = {*course.sections.values_list("name", flat=True), *(person.section for person in people)}

    plan = Plan()
    listed = set()
    for person, found in zip(people, _identify(course, people, enrolled), strict=True):
        sections = sorted(
            {name for text in (person.section, *person.more_sections) for name in split_sections(text, section_names)}
        )
        if isinstance(found, Match):
            plan.added.append(Addition(person, found, sections, found.user.pk is None))
            continue
        listed.add(found.pk)
        if found.is_staff:
            plan.staff.append(found)
        elif change := _change(person, found, sections, sorted(places[found.pk])):
            plan.changed.append(change)
        else:
            plan.unchanged += 1
    plan.missing = [e for e in enrolled if e.pk not in listed and not e.is_staff and not e.dropped_at]
    return plan


def split_sections(text: str, known: Collection[str]) -> list[str]:
    """ "A and B" is two sections if A or B is one by itself; otherwise it is one, such as "Design and Analysis"."""
    pieces = [piece for piece in BETWEEN_SECTIONS.split(text) if piece]
    return pieces if not text or any(piece in known for piece in pieces) else [text]


def _identify(course: Course, people: Sequence[Person], enrolled: Sequence[Enrolment]) -> list[Enrolment | Match]:
    """Each person's place in the course if they have one, and else their account."""
    by_key = {(key, value.lower()): e for e in enrolled for key in KEYS if (value := getattr(e, key))}
    by_user = {enrolment.user_id: enrolment for enrolment in enrolled}
    known = [_enrolment_of(person, by_key) for person in people]
    matches = iter(find_accounts(course, [person for person, e in zip(people, known, strict=True) if e is None]))

    found: list[Enrolment | Match] = []
    taken: dict[int | str, Person] = {}
    for person, enrolment in zip(people, known, strict=True):
        if enrolment:
            account: int | str = enrolment.user_id
            found.append(enrolment)
        else:
            match = next(matches)
            account = match.user.pk or match.user.username
            found.append(by_user.get(match.user.pk, match))
        if (other := taken.setdefault(account, person)) is not person:
            raise Refusal(f"{other.place} and {person.place} lead to the same account. Keep one of the two rows.")
    return found


def _enrolment_of(person: Person, by_key: dict[tuple[str, str], Enrolment]) -> Enrolment | None:
    hits = {key: by_key[key, value] for key, value in person.identifiers() if (key, value) in by_key}
    if not hits:
        return None
    (key, enrolment), *others = hits.items()
    for other_key, other in others:
        if other is not enrolment:
            raise Refusal(
                f"{person.place}: the {KEYS[key]} is that of {enrolment.name}, "
                f"but the {KEYS[other_key]} is that of {other.name}."
            )
    disagrees = any(getattr(enrolment, name) and name not in hits for name, _ in person.identifiers())
    if disagrees and not others and person.name and person.name.casefold() != enrolment.name.casefold():
        raise Refusal(
            f"{person.place}: in this course the {KEYS[key]} {getattr(person, key)} belongs to {enrolment.name}, whose "
            "other details differ too. If this is the same person, change their name on the People page first."
        )
    return enrolment


def _change(person: Person, enrolment: Enrolment, sections: list[str], old_sections: list[str]) -> Change | None:
    """A blank cell erases nothing, so lists from two platforms add up."""
    values = {name: new for name in UPDATED if (new := getattr(person, name)) and new != getattr(enrolment, name)}
    notes = [f"{UPDATED[name]}: {getattr(enrolment, name) or 'none'} → {new}" for name, new in values.items()]
    moves = bool(sections) and sections != old_sections
    if moves:
        notes.append(f"sections: {', '.join(old_sections) or 'none'} → {', '.join(sections)}")
    if enrolment.dropped_at:
        notes.insert(0, "was dropped, and comes back with their work")
    if "name" in values:
        values |= {"given_name": person.given_name, "family_name": person.family_name}
    return Change(person, enrolment, values, sections if moves else None, "; ".join(notes)) if notes else None
