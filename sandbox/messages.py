"""What a student is told when their code does not return."""

import builtins
import difflib
import re
import signal

from sandbox.guards import quota
from sandbox.jobs import Job
from sandbox.languages import LABELS
from sandbox.replies import Fault
from sandbox.server import Child
from sandbox.supervision import Stop

STOPPED_SHORT = (
    "A fit did not converge on your own data: the optimiser that you chose stopped short of the optimum. "
    "Leave out method= and maxiter= to use the default one."
)
UNREADABLE_RESULT = "Your function's result could not be read. Return numbers, vectors, matrices, tables or a fit."
_ON_HIDDEN = "Your code ran on your own data, but not on a hidden data set with the same columns. "
_NO_PROCESSES = "Code here runs in one process and can start no other: use a plain loop in place of parallel workers."
_HINTS = (
    (r"multiprocessing|ProcessPool|\bPool\(|mclapply|makeCluster|unable to fork|create a pipe", _NO_PROCESSES),
    (r"subprocess|os\.fork|popen|system2?\(", "Code here cannot start other programs."),
    (r"socket|urlopen|URLError|https?://", "Code here has no network."),
    (r"quota exceeded|File too large", f"Code here may write {quota.FILES} files of {quota.FILE_MB} MB each."),
    (r"start new thread", f"Code here may start {quota.THREADS} threads."),
    (r"No module named|no package called", "That package is not available here."),
    (
        r"FileNotFoundError|PermissionError|cannot open (file|the connection)|cannot change working",
        "Code here sees only its own folder. Your function is given its data as an argument.",
    ),
)
_OTHER_LANGUAGE = {"python": (r"<-\s*function\s*\(", "R"), "r": (r"(?m)^def \w+\(.*:\s*$", "Python")}


def explain_fault(fault: Fault, job: Job, *, hidden: bool = False) -> str:
    """Code that has seen a hidden set chooses the fault's words, so none of them are passed on."""
    where = f" on line {fault.line}" if 0 < fault.line <= job.source.count("\n") + 1 else ""
    if fault.kind == "memory":
        said = _out_of_memory(job)
    elif fault.kind == "exit":
        said = _ended(job, where)
    elif fault.kind == "input":
        said = f"Your code asks for typed input{where}, and nobody is there to type. Use the function's arguments."
    elif hidden:
        known = isinstance(vars(builtins).get(fault.name), type) and fault.name.endswith("Error")
        said = f"It stopped with {f'the error {fault.name}' if known else 'an error'}{where}. "
        said += "Check that it does not rely on your own data's labels, sizes or values."
    elif fault.kind == "syntax":
        pattern, other = _OTHER_LANGUAGE[job.language]
        said = f"Your code has a syntax error, so it was not run.\n{fault.text.rstrip()}"
        if re.search(pattern, job.source):
            said += f"\nIt looks like {other}, but was sent as {LABELS[job.language]}."
    elif fault.kind == "missing":
        said = f"Your code defines no function named {job.function} at its top level."
        if near := difflib.get_close_matches(job.function, fault.defined, 1, 0.5):
            said += f" It defines {near[0]}: rename that."
    elif fault.kind == "arguments":
        said = f"{job.function} must take {len(job.own)} argument{'s' * (len(job.own) != 1)}, as the question shows."
    else:
        said = f"Your code stopped with an error.\n{_traceback(fault)}"
    return _ON_HIDDEN * hidden + said


def explain_skipped(faults: list[Fault]) -> str:
    return "\n".join(f"A statement outside your function failed, and was skipped.\n{_traceback(f)}" for f in faults)


def explain_stop(why: Stop, child: Child, job: Job, *, hidden: bool) -> str:
    limits = job.limits
    if why == "output":
        said = f"Your code printed more than the limit of {limits.output_mb} MB of output, and was stopped."
    elif why == "reply":
        said = "Your function's result is too large. Return only what the question asks for."
    elif why == "idle":
        said = f"Your code passed the time limit: it waited for {limits.cpu_seconds} s without computing anything."
    elif why == "cpu" or child.exit_code == -signal.SIGXCPU or child.cpu_seconds >= limits.cpu_seconds:
        said = f"Your code passed the time limit of {limits.cpu_seconds} s of CPU, for all data sets together."
    elif child.exit_code < 0 and child.exit_code != -signal.SIGKILL:
        said = f"Your code crashed {LABELS[job.language]}. Endless recursion can do that, and so can passing the "
        said += f"memory limit of {limits.memory_mb} MB."
    else:
        said = _ended(job, "")
    return _ON_HIDDEN * hidden + said


def _traceback(fault: Fault) -> str:
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, fault.text)), "")
    refused = re.search(
        r"Permission|not permitted|cannot|unable|can't|Errno|No module|no package|error in run", fault.text
    )
    return f"{fault.text}\n{hint if refused else ''}".rstrip()


def _out_of_memory(job: Job) -> str:
    return f"Your code passed the memory limit of {job.limits.memory_mb} MB."


def _ended(job: Job, where: str) -> str:
    calls = "quit()" if job.language == "r" else "sys.exit(), exit() or quit()"
    return f"Your code ended the program{where} before {job.function} returned. Remove any call of {calls}."
