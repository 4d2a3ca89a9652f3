import json
import os
import subprocess
import sys

import pytest

CASE = {"id": "a", "kind": "number", "key": "3/4", "decimals": 2, "typed": "0,75"}
SCRIPT = "import sys; from nestmark.cli import main; main(); assert 'grading.models' not in sys.modules"


@pytest.mark.parametrize(
    ("arguments", "content", "field", "expected"),
    [
        (["check_answers", "input"], json.dumps(CASE), "verdict", "correct"),
        (["fit", "input", "y ~ (1 | g)"], "y,g\n1,a\n2,a\n5,b\n8,b", "fixed", {"(Intercept)": pytest.approx(4)}),
    ],
    ids=["check_answers", "fit"],
)
def test_an_authors_command_loads_no_site_and_leaves_no_files(tmp_path, arguments, content, field, expected):
    (tmp_path / "input").write_text(content)
    environment = os.environ | {"NESTMARK_DATA_DIR": str(tmp_path / "data"), "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", SCRIPT, *arguments, "--json"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)[field] == expected
    assert [path.name for path in tmp_path.iterdir()] == ["input"]
