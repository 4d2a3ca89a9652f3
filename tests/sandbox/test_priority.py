import os
import subprocess
import sys
from pathlib import Path

import pytest

ASK = (
    "import os; from sandbox.priority import pass_niceness_to_session as give; os.nice(3); give(os.getpid()); "
    "print(open('/proc/self/autogroup').read().split()[-1])"
)


@pytest.mark.skipif(not Path("/proc/self/autogroup").exists(), reason="this kernel does not group by session")
@pytest.mark.parametrize("is_leader", [True, False])
def test_a_worker_lowers_its_own_sessions_priority_and_never_its_terminals(is_leader):
    ours = Path("/proc/self/autogroup").read_text().split()[-1]
    theirs = subprocess.check_output([sys.executable, "-c", ASK], start_new_session=is_leader, text=True).strip()
    assert theirs == (str(min(19, os.nice(0) + 3)) if is_leader else ours)
