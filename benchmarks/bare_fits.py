"""The same fits with no grader: a warm process a core, which runs the model solution on the students' data sets.

The data is parsed beforehand, and that is not timed.
"""

import json
import subprocess
import sys
from collections.abc import Sequence

from question_bank.code.calling import job_for
from question_bank.code.expected import CodeKey, Widget
from question_bank.code.part import CodePart
from question_bank.store.loading import LoadedQuestion
from sandbox.jobs import Frame

SECONDS = 4
FITTING = """
import io, json, sys, time, warnings
import numpy, pandas
code, name, sent, seconds = json.loads(sys.stdin.readline())
exec(code)
warnings.simplefilter("ignore")
function = globals()[name]
calls = [[pandas.read_csv(io.StringIO(x)) if isinstance(x, str) else numpy.array(x) for x in each] for each in sent]
for arguments in calls[:6]:
    function(*arguments)
print(flush=True)
for _ in sys.stdin:
    began, done = time.perf_counter(), 0
    while time.perf_counter() - began < seconds:
        function(*calls[done % len(calls)])
        done += 1
    print(done / (time.perf_counter() - began), flush=True)
"""


class BareFits:
    def __init__(self, part: CodePart, questions: Sequence[LoadedQuestion], cores: int) -> None:
        calls = []
        for question in questions:
            key = CodeKey.model_validate(question.keys.parts[part.id].key)
            widget = Widget.model_validate(question.variant.part(part.id).widget)
            job = job_for("", "python", widget, question.variant, key.arguments[1:])
            calls += [[x.csv if isinstance(x, Frame) else x for x in each] for each in (job.own, *job.hidden)]
        self.calls_a_submission = len(calls) / len(questions)
        command = [sys.executable, "-c", FITTING]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.processes = [subprocess.Popen(command, **pipes) for _ in range(cores)]
        self._ask(json.dumps([part.solution.python, part.function, calls, SECONDS]))

    def _ask(self, line: str) -> list[str]:
        for process in self.processes:
            print(line, file=process.stdin, flush=True)
        return [process.stdout.readline() for process in self.processes]

    def a_minute(self) -> float:
        return 60 * sum(map(float, self._ask(""))) / self.calls_a_submission

    def __enter__(self) -> "BareFits":
        return self

    def __exit__(self, *error: object) -> None:
        for process in self.processes:
            process.kill()
            process.communicate()
