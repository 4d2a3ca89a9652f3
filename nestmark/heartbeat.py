"""A file that a worker or the sweep touches as it goes round its loop, for a container's health check."""

import os
from pathlib import Path
from typing import Any


def beat(**signal_details: Any) -> None:
    if path := os.environ.get("NESTMARK_HEARTBEAT_FILE"):
        Path(path).touch()
