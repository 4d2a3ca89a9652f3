import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.needs("postgres", "redis", "sandbox")
def test_no_fault_loses_a_submission_or_marks_one_twice():
    command = [sys.executable, "-m", "tests.drill", "--quick"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "The drill passed" in done.stdout
