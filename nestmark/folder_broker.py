"""kombu's filesystem transport, made safe for several workers.

The stock one shows a message before it is written, which crashes the worker that reads it, and passes it through
the system's temporary folder. Here a message appears, and is taken, in one step.
"""

import os
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils import json


class Channel(filesystem.Channel):
    def _folder(self, queue: str) -> Path:
        folder = Path(self.data_folder_in, queue)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _messages(self, queue: str) -> list[str]:
        """By name, as making a path of each costs a long queue more than the rest of taking a message."""
        return sorted(name for name in os.listdir(self._folder(queue)) if name.endswith(".msg"))  # noqa: PTH208

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        draft = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}"
        draft.write_text(json.dumps(payload))
        draft.rename(draft.with_suffix(".msg"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for name in self._messages(queue):
            path = Path(self.data_folder_in, queue, name)
            try:
                text = path.read_text()
                path.unlink()
                return json.loads(text)
            except (FileNotFoundError, ValueError):
                continue  # Another worker took it, or a power cut tore it; the sweep sends what is still owed.
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))


class Transport(filesystem.Transport):
    Channel = Channel
