"""What a backup or a restore leaves when it is killed. A living one holds a lock on its file, which dies with it."""

import fcntl
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from ui.errors import Conflict, Refusal

DRAFT = ".unfinished-backup"
NOTE = "restore.unfinished"
RUNNING = "A restore of this site is under way. Wait for it to finish."
UNCHANGED = "A restore of this site was stopped before it had changed anything."
HALF_DONE = (
    "A restore of this site was stopped after it had loaded the backup, and before it had set the key and migrated. "
    "Run it again, with --replace."
)


def is_locked(file: IO[Any]) -> bool:
    """Whether another holds it. If none does, this file now does."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    return False


def remove_dead_drafts(folder: Path) -> None:
    """They hold students' work, and would fill the disk."""
    for draft in folder.glob(f".*{DRAFT}"):
        with suppress(OSError), draft.open("rb") as file:
            if not is_locked(file):
                draft.unlink()


@contextmanager
def stoppable(outcome: Callable[[], str]) -> Iterator[None]:
    """Ctrl-C and SIGTERM unwind the work, and end in a refusal that says how things stand."""
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        raise Refusal(outcome()) from None
    finally:
        signal.signal(signal.SIGTERM, usual)


class RestoreNote:
    """A file that stands while a restore runs, as the database and the key cannot change in one step.

    Each line is the stamp of tables that a restore was about to commit.
    """

    def __init__(self) -> None:
        self.path = settings.DATA_DIR / NOTE

    @contextmanager
    def held(self) -> Iterator[None]:
        with self.path.open("a+") as self.file:
            if is_locked(self.file):
                raise Conflict(RUNNING)
            yield

    def about_to_commit(self) -> None:
        self.file.write(f"{_stamp()}\n")
        self.file.flush()
        os.fsync(self.file.fileno())

    def is_half_done(self) -> bool:
        self.file.seek(0)
        stamps = self.file.read().splitlines()
        return bool(stamps) and _stamp() in stamps


def _stamp() -> str:
    """Tells these tables from any others, by when they were first migrated."""
    recorder = MigrationRecorder(connection)
    first = recorder.migration_qs.order_by("id").first() if recorder.has_table() else None
    return first.applied.isoformat() if first else "no tables"


def after_a_stopped_restore() -> str:
    """How it left the site. If that is as it was, this is said only once."""
    note = RestoreNote()
    with note.held():
        if note.is_half_done():
            return HALF_DONE
        note.path.unlink()
    return UNCHANGED


def require_no_unfinished_restore() -> None:
    if RestoreNote().path.exists():
        if (outcome := after_a_stopped_restore()) == HALF_DONE:
            raise Refusal(outcome)
        print(outcome, file=sys.stderr)
