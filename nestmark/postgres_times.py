"""Reading PostgreSQL's times. Django's own reader is a regular expression, and a sixth of the cost of a gradebook."""

from datetime import UTC, datetime
from typing import Any

from psycopg.abc import Buffer
from psycopg.adapt import Loader


class TimeLoader(Loader):
    timezone = UTC
    """Django puts its own loader back unless this is the connection's zone."""

    def load(self, data: Buffer) -> datetime:
        return datetime.fromisoformat(str(data, "ascii"))


def read_times_quickly(connection: Any, **_: Any) -> None:
    connection.connection.adapters.register_loader("timestamptz", TimeLoader)
