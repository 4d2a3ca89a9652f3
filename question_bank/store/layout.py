"""Where each file belongs in a bank: items/, mistakes/, data/ or assignments/."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from question_bank.format.folder import YAML_SUFFIXES
from ui.errors import Refusal

FOLDERS = {"items": YAML_SUFFIXES, "mistakes": YAML_SUFFIXES, "assignments": YAML_SUFFIXES, "data": (".csv",)}
NOTES = (".md", ".txt")
LONGEST_PATH = 200


def place_of(name: str) -> str | None:
    """The path in a bank for a file from an upload, an archive or a folder; None if a bank has no use for it."""
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    if not parts or not name.isprintable():
        return None
    file = PurePosixPath(parts[-1])
    suffix = file.suffix.lower()
    file = file.with_suffix(suffix)
    parts[-1] = file.name
    folder = next((index for index, part in enumerate(parts[:-1]) if suffix in FOLDERS.get(part, ())), None)
    if folder is not None:
        path = "/".join(parts[folder:])
    elif suffix == ".csv":
        path = f"data/{file}"
    elif suffix in YAML_SUFFIXES:
        path = f"{'mistakes' if file.stem.lower() == 'mistakes' else 'items'}/{file}"
    elif suffix in NOTES:
        path = "/".join(parts)
    else:
        return None
    if len(path) > LONGEST_PATH:
        raise Refusal(f"The path {path[:60]}… is longer than {LONGEST_PATH} characters.")
    return path


def is_item(path: str) -> bool:
    return path.startswith("items/") and path.lower().endswith(YAML_SUFFIXES)


def split_items(files: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """The items' files, and the others."""
    items = {path: text for path, text in files.items() if is_item(path)}
    return items, {path: text for path, text in files.items() if path not in items}
