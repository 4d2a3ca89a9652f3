"""The links of the top bar, which each app adds as it starts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Link:
    label: str
    url_name: str
    visible: Callable[[Any], bool]
    order: int


_links: dict[str, Link] = {}


def add_link(label: str, url_name: str, visible: Callable[[Any], bool] = lambda user: True, order: int = 50) -> None:
    _links[url_name] = Link(label, url_name, visible, order)


def links_for(user: Any) -> list[Link]:
    return sorted((link for link in _links.values() if link.visible(user)), key=lambda link: link.order)
