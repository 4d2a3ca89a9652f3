"""The folder in which a site keeps its secret key and, by default, its database and queue."""

import os
import secrets
from pathlib import Path

HOME = Path("~/.local/share/nestmark")
KEY_FILE = "secret.key"


def data_folder() -> Path:
    return Path(os.environ.get("NESTMARK_DATA_DIR") or HOME / "site").expanduser().resolve()


def stored_secret_key() -> str:
    """Empty until the folder is made, so that commands for authors leave nothing behind."""
    path = data_folder() / KEY_FILE
    return path.read_text().strip() if path.exists() else ""


def make_data_folder() -> None:
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not stored_secret_key():
        write_private(folder / KEY_FILE, secrets.token_urlsafe(50))


def write_private(path: Path, text: str) -> None:
    """Write a file that only its owner can read, and that nobody sees half written."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.touch(mode=0o600)
    with draft.open("w") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
