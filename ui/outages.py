"""Failures of storage, which pass: nothing is wrong with the request or job that met one."""

import errno
import sqlite3
from dataclasses import dataclass

from django.db import InterfaceError, OperationalError


@dataclass(frozen=True)
class Outage:
    status: int
    title: str
    message: str


DISK_FULL = Outage(
    507,
    "The server's disk is full",
    "The server's disk is full, so this was not saved. Keep a copy of your work, tell your instructor or the site's "
    "administrator, and send it again later. What you sent earlier is safe.",
)
DATABASE_DOWN = Outage(
    503,
    "The database is not available",
    "The database is not available, so this may not have been saved. Keep a copy of your work, and try again in a "
    "minute. What you sent earlier is safe.",
)

POSTGRES_DISK_FULL = "53100"
# The classes of SQLSTATE for connections, resources, a shutdown and I/O. A lost connection has none.
POSTGRES_DOWN = {"", "08", "53", "57", "58"}
SQLITE_DOWN = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY}


def outage_behind(error: BaseException | None) -> Outage | None:
    if isinstance(error, OSError):
        return DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    if isinstance(error.__cause__, sqlite3.Error):
        code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
        return DISK_FULL if code == sqlite3.SQLITE_FULL else DATABASE_DOWN if code in SQLITE_DOWN else None
    state = getattr(error.__cause__, "sqlstate", None) or ""
    return DISK_FULL if state == POSTGRES_DISK_FULL else DATABASE_DOWN if state[:2] in POSTGRES_DOWN else None
