from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from ui.navigation import links_for

register = template.Library()


@register.simple_tag
def top_links(request: HttpRequest) -> list[dict[str, Any]]:
    links = [(link.label, reverse(link.url_name)) for link in links_for(request.user)]
    return [
        {"label": label, "url": url, "current": request.path == url or (url != "/" and request.path.startswith(url))}
        for label, url in links
    ]
