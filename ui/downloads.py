from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(content: bytes | str, filename: str, content_type: str) -> HttpResponse:
    """A browser would decode what follows "=?" in the name into another name."""
    name = "".join("-" if character in "/\\?" or not character.isprintable() else character for character in filename)
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "private, no-store"}
    return HttpResponse(content, content_type=content_type, headers=headers)


def svg(content: bytes | str) -> HttpResponse:
    """An image that can run nothing, even when opened by itself."""
    headers = {
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
        "Cache-Control": "private, no-cache",
    }
    return HttpResponse(content, content_type="image/svg+xml", headers=headers)
