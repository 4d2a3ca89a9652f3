"""Deep Linking: an instructor picks assignments, and the platform makes a link and a gradebook column for each."""

import secrets
from collections.abc import Sequence
from typing import Any

from courses.models import Assignment, Role
from lms.lti import keys, launches
from lms.lti.claims import DEEP_LINKING, LTI, Choosing
from lms.lti.launches import Arrival
from ui.errors import Refusal

RESOURCE_PREFIX = "nestmark-assignment-"


def choosing_of(arrival: Arrival) -> Choosing:
    choosing = arrival.message.choosing
    if choosing is None or "ltiResourceLink" not in choosing.accept_types:
        raise Refusal("This part of the platform does not take links to assignments.")
    if arrival.message.role != Role.INSTRUCTOR:
        raise Refusal("Only the course's instructors can add assignments.")
    return choosing


def answer_choice(arrival: Arrival, assignments: Sequence[Assignment], launch_url: str) -> str:
    """The signed message for the browser to hand back. No assignments means that nothing is added."""
    choosing = choosing_of(arrival)
    if len(assignments) > 1 and not choosing.accept_multiple:
        raise Refusal("The platform takes one assignment at a time here.")
    launches.spend(arrival)
    claims = {
        "iss": arrival.platform.client_id,
        "aud": arrival.platform.issuer,
        "nonce": secrets.token_hex(16),
        f"{LTI}deployment_id": arrival.message.deployment_id,
        f"{LTI}message_type": "LtiDeepLinkingResponse",
        f"{LTI}version": "1.3.0",
        f"{DEEP_LINKING}content_items": [_content_item(assignment, launch_url) for assignment in assignments],
    }
    return keys.sign(claims | ({} if choosing.data is None else {f"{DEEP_LINKING}data": choosing.data}))


def _content_item(assignment: Assignment, launch_url: str) -> dict[str, Any]:
    item: dict[str, Any] = {
        "type": "ltiResourceLink",
        "title": assignment.title,
        "url": launch_url,
        "custom": {"assignment": str(assignment.pk)},
        "window": {"targetName": "_blank"},
    }
    if assignment.is_graded and assignment.total_points:
        item["lineItem"] = {
            "label": assignment.title,
            "scoreMaximum": float(assignment.total_points),
            "resourceId": f"{RESOURCE_PREFIX}{assignment.pk}",
        }
    return item
