"""Outside containers Linux shares the processor between sessions first, and a process's niceness counts for nothing
against other sessions. So a session of ours is given its own."""

import os
import time
from pathlib import Path

_TRIES = 20


def pass_niceness_to_session(leader: int) -> None:
    """Give this process's niceness to the session that `leader` leads, where the kernel groups by session."""
    niceness = os.nice(0)
    for _ in range(_TRIES if niceness > 0 else 0):
        try:
            if os.getsid(leader) == leader:
                Path(f"/proc/{leader}/autogroup").write_text(str(niceness))
        except BlockingIOError:
            time.sleep(0.1)  # The kernel takes ten such changes a second.
        except OSError:
            return
        else:
            return
