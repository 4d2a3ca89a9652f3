"""What a platform says in a launch or a roster, read into values."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from pydantic import AliasChoices, AliasPath, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from courses.models import Role
from lms.models import LONGEST_ID, LONGEST_URL

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
ROSTERS = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
CHOOSING = "LtiDeepLinkingRequest"

# A role in the course: its full name, that of a sub-role, or the short one that Moodle's rosters use.
_MEMBERSHIP = re.compile(r"(?:https?://purl\.imsglobal\.org/vocab/lis/v2/membership[#/])?(\w+)(?:#(\w+))?")


def role_of(roles: Iterable[str]) -> str | None:
    """Roles in the institution or the system give nothing. Canvas calls each of its TAs an Instructor as well."""
    held = [(found[1].lower(), found[2] or "") for role in roles if (found := _MEMBERSHIP.fullmatch(role))]
    main = {name for name, _ in held}
    if "teachingassistant" in main or any(sub.startswith(("TeachingAssistant", "Grader")) for _, sub in held):
        return Role.TA
    if "instructor" in main:
        return Role.INSTRUCTOR
    return Role.STUDENT if "learner" in main else None


def _label(value: Any) -> str:
    text = str(value) if isinstance(value, str | int) else ""
    return "".join(filter(str.isprintable, " ".join(text.split())))[:200]


def _email(value: Any) -> str:
    try:
        validate_email(_label(value))
    except ValidationError:
        return ""
    return _label(value).lower()


def _student_id(value: Any) -> str:
    """Canvas sends the name of a variable that it has no value for."""
    return "" if _label(value).startswith("$") else _label(value)[:64]


Label = Annotated[str, BeforeValidator(_label)]
Id = Annotated[str, Field(min_length=1, max_length=LONGEST_ID, pattern=r"^[^\x00]+$")]
Url = Annotated[str, BeforeValidator(lambda value: value or ""), Field(max_length=LONGEST_URL)]


def _at(*path: str, default: Any = "") -> Any:
    return Field(default, validation_alias=AliasPath(*path))


class Said(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)


class Someone(Said):
    subject: Id = Field(validation_alias=AliasChoices("sub", "user_id"))
    roles: list[str] = Field(validation_alias=AliasChoices(f"{LTI}roles", "roles"))
    name: Label = ""
    given_name: Label = ""
    family_name: Label = ""
    email: Annotated[str, BeforeValidator(_email)] = ""
    student_id: Annotated[str, BeforeValidator(_student_id)] = Field(
        "", validation_alias=AliasChoices(AliasPath(f"{LTI}lis", "person_sourcedid"), "lis_person_sourcedid")
    )
    status: Label = "Active"

    @property
    def role(self) -> str | None:
        return role_of(self.roles)

    @property
    def label(self) -> str:
        known = self.name or f"{self.given_name} {self.family_name}".strip() or self.email
        return (known or f"Platform user {self.subject[:12]}")[:200]


class Roster(Said):
    members: list[Someone]


class LineItem(Said):
    id: Url
    label: Label = ""
    resource_id: Label = Field("", alias="resourceId")


class Choosing(Said):
    return_url: str = Field(alias="deep_link_return_url")
    accept_types: list[str]
    accept_multiple: bool = False
    data: Any = None


class Message(Someone):
    version: Literal["1.3.0"] = Field(alias=f"{LTI}version")
    kind: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = Field(alias=f"{LTI}message_type")
    deployment_id: Id = Field(alias=f"{LTI}deployment_id")
    context_id: Id = _at(f"{LTI}context", "id", default=...)
    context_title: Label = _at(f"{LTI}context", "title")
    context_label: Label = _at(f"{LTI}context", "label")
    resource_id: Label = _at(f"{LTI}resource_link", "id")
    resource_title: Label = _at(f"{LTI}resource_link", "title")
    assignment: Label = _at(f"{LTI}custom", "assignment")
    column_url: Url = _at(GRADES, "lineitem")
    columns_url: Url = _at(GRADES, "lineitems")
    members_url: Url = _at(ROSTERS, "context_memberships_url")
    choosing: Choosing | None = Field(None, alias=f"{DEEP_LINKING}deep_linking_settings")

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> "Message":
        if self.kind == CHOOSING and not self.choosing:
            raise ValueError("it has no deep linking settings")
        if self.kind != CHOOSING and not self.resource_id:
            raise ValueError("it names no resource link")
        return self

    @property
    def course_title(self) -> str:
        return self.context_title or self.context_label or "Untitled course"
