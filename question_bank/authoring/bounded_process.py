"""The process of question_bank.authoring.bounded: two lines of JSON in, one line out, for each call."""

import json
import os
import resource
import select
import signal
import sys
from collections.abc import Callable
from typing import Any, get_type_hints

from pydantic import BaseModel

from question_bank.authoring.checking import check_files
from question_bank.authoring.preview import judge_typed, preview_item, survey_item
from question_bank.authoring.set_work import certify_stretch, correct_keys, render_statement

FUNCTIONS: list[Callable[[Any], BaseModel]] = [
    check_files,
    judge_typed,
    preview_item,
    survey_item,
    certify_stretch,
    correct_keys,
    render_statement,
]
MEMORY_BYTES = 2 * 2**30
IDLE_SECONDS = 900


def serve() -> None:
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    os.nice(5)
    while select.select([sys.stdin], [], [], IDLE_SECONDS)[0] and (line := sys.stdin.buffer.readline()):
        head = json.loads(line)
        function = next(function for function in FUNCTIONS if function.__name__ == head["function"])
        asked: type[BaseModel] = next(iter(get_type_hints(function).values()))
        argument = asked.model_validate_json(sys.stdin.buffer.readline())
        # SIGPROF has no handler, so it ends the process even inside a long call into C.
        signal.setitimer(signal.ITIMER_PROF, head["seconds"])
        reply = function(argument).model_dump_json()
        signal.setitimer(signal.ITIMER_PROF, 0)
        replies.write(reply.encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    serve()
