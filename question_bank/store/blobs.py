"""Files' bytes, stored once under their digest."""

from collections.abc import Mapping
from hashlib import sha256

from question_bank.models import Blob


def digest_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def store_blob(text: str) -> str:
    digest = digest_of(text)
    if not Blob.objects.filter(pk=digest).exists():
        Blob.objects.bulk_create([Blob(digest=digest, content=text.encode())], ignore_conflicts=True)
    return digest


def read_blobs(digests: Mapping[str, str]) -> dict[str, str]:
    """The text of each file, given its digest by name."""
    blobs = Blob.objects.in_bulk(digests.values())
    return {name: blobs[digest].text for name, digest in digests.items()}
