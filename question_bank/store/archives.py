"""A bank's files in a folder or a zip archive, within the limits of one import."""

import zlib
from collections.abc import Iterable, Mapping
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from django.core.files.uploadedfile import UploadedFile

from ui.errors import Refusal, TooLarge

MOST_FILES = 2000
MOST_MEGABYTES = 20


def check_size(sizes: Iterable[int]) -> None:
    listed = list(sizes)
    if len(listed) > MOST_FILES:
        raise TooLarge(f"One import holds at most {MOST_FILES:,} files.")
    if sum(listed) > MOST_MEGABYTES * 2**20:
        raise TooLarge(f"One import holds at most {MOST_MEGABYTES} MB, unpacked.")


def read_folder(folder: Path) -> dict[str, bytes]:
    found = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    paths = {name: path for name, path in found.items() if not _is_hidden(name)}
    check_size(path.stat().st_size for path in paths.values())
    return {name: path.read_bytes() for name, path in paths.items()}


def read_uploads(uploads: list["UploadedFile[Any]"]) -> dict[str, bytes]:
    check_size(upload.size or 0 for upload in uploads)
    files = {str(upload.name): upload.read() for upload in uploads}
    if len(files) < len(uploads):
        raise Refusal("Two of the files have the same name. Rename one, or send them in a zip archive.")
    return files


def unpack(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files, with each zip archive among them replaced by what it holds."""
    unpacked = {name: content for name, content in files.items() if not name.lower().endswith(".zip")}
    check_size(map(len, unpacked.values()))
    for name in sorted(files.keys() - unpacked.keys()):
        try:
            with ZipFile(BytesIO(files[name])) as archive:
                members = [m for m in archive.infolist() if not m.is_dir() and not _is_hidden(m.filename)]
                check_size([*map(len, unpacked.values()), *(member.file_size for member in members)])
                for member in members:
                    with archive.open(member) as file:
                        unpacked[member.filename] = file.read(member.file_size)
        except (BadZipFile, RuntimeError, OSError, EOFError, ValueError, zlib.error) as error:
            raise Refusal(f"{name} cannot be opened as a zip archive: {error}") from error
    return unpacked


def pack(files: Mapping[str, bytes]) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path, content in sorted(files.items()):
            member = ZipInfo(path)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return buffer.getvalue()


def _is_hidden(name: str) -> bool:
    """What Git, macOS and Python leave among a person's files."""
    return any(part.startswith((".", "__")) and part not in (".", "..") for part in name.split("/"))
