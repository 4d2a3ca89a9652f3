import os
import subprocess
import sys
from pathlib import Path

import pytest

REPORT = "print(open('/proc/self/autogroup').read().split()[-1], flush=True)"
WORKER = f"import os, sandbox.priority as p; os.nice(3); p.pass_niceness_to_session(os.getpid()); {REPORT}"
# The tests may run in the kernel's first session, which has no group, so the terminal is a session of their own.
TERMINAL = (
    "import subprocess, sys; "
    f"subprocess.run([sys.executable, '-c', sys.argv[1]], start_new_session=sys.argv[2] == 'True'); {REPORT}"
)


@pytest.mark.skipif(not Path("/proc/self/autogroup").exists(), reason="this kernel does not group by session")
@pytest.mark.parametrize("is_leader", [True, False])
def test_a_worker_lowers_its_own_sessions_priority_and_never_its_terminals(is_leader):
    command = [sys.executable, "-c", TERMINAL, WORKER, str(is_leader)]
    workers, terminals = map(int, subprocess.check_output(command, start_new_session=True, text=True).split())
    may_change = os.access("/proc/self/autogroup", os.W_OK)
    assert workers == (min(19, os.nice(0) + 3) if is_leader and may_change else 0)
    assert terminals == 0
