"""One job from order to report."""

import re
from pathlib import Path

from pydantic import ValidationError

from sandbox import messages
from sandbox.jobs import Arguments, Frame, Job, Report
from sandbox.replies import Reply
from sandbox.server import WarmServer
from sandbox.supervision import Conversation, Stop, Stopped

SHOWN_OUTPUT = 20_000
_CONTROLS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f]")


def run_on(server: WarmServer, job: Job) -> Report:
    order = {
        "cpu_seconds": job.limits.cpu_seconds,
        "memory_mb": job.limits.memory_mb,
        "source": job.source,
        "function": job.function,
        "plots": job.plots,
        "arguments": _sent(job.own),
    }
    replies: list[Reply] = []
    stop: Stop | None = None
    with server.job() as child:
        for name, text in job.files.items():
            (server.folder / Path(name).name).write_text(text, encoding="utf-8")
        conversation = Conversation(child, server.listener, job.limits)
        try:
            for request in (order, *map(_sent, job.hidden)):
                replies.append(_read(conversation.ask(request)))
                if replies[-1].value is None:
                    break
        except Stopped as stopped:
            stop = stopped.why
    values = tuple(reply.value for reply in replies if reply.value is not None)
    own, hidden = replies[0] if replies else Reply(), bool(values)
    if stop:
        problem = messages.explain_stop(stop, child, job, hidden=hidden)
    elif replies[-1].value is not None:
        problem = ""
    elif fault := replies[-1].fault:
        problem = messages.explain_fault(fault, job, hidden=hidden)
    else:
        problem = messages.UNREADABLE_RESULT
    remarks = (messages.STOPPED_SHORT * own.stopped_short, messages.explain_skipped(own.skipped))
    return Report(
        values=values,
        problem=_tidy(problem, server),
        unreadable=not values and own.fault is not None and own.fault.kind in ("syntax", "missing", "arguments"),
        stopped_short=own.stopped_short,
        remark=_tidy("\n\n".join(filter(None, remarks)), server),
        output=_shorten(_tidy(conversation.output.decode(errors="replace"), server)),
        plots=tuple(own.plots) if job.plots else (),
    )


def _sent(arguments: Arguments) -> list[dict[str, object]]:
    return [{"csv": each.csv} if isinstance(each, Frame) else {"value": each} for each in arguments]


def _read(line: bytes) -> Reply:
    try:
        return Reply.model_validate_json(line)
    except ValidationError:
        return Reply()


def _tidy(text: str, server: WarmServer) -> str:
    """Without our paths, and without the control characters that terminals and databases act on."""
    for home in server.homes:
        text = text.replace(f"{home}/", "").replace(home, ".")
    return _CONTROLS.sub("", text)


def _shorten(output: str) -> str:
    if len(output) <= SHOWN_OUTPUT:
        return output
    half = SHOWN_OUTPUT // 2 - 50
    return f"{output[:half]}\n[… {len(output) - 2 * half:,} characters left out …]\n{output[-half:]}"
