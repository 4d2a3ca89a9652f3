"""What is asked of the sandbox, and what comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import JsonValue

from sandbox.languages import Language
from sandbox.replies import Value


class CannotConfine(Exception):
    """This host cannot run code safely, so nothing was run. The text is one line for staff."""


class SandboxFailure(Exception):
    """A fault of ours, never of the code that was sent. The job may be tried again."""


@dataclass(frozen=True)
class Limits:
    cpu_seconds: int = 10
    memory_mb: int = 512
    output_mb: int = 1


@dataclass(frozen=True)
class Frame:
    """An argument that the function receives as a data frame."""

    csv: str


Arguments = Sequence[Frame | JsonValue]


@dataclass(frozen=True)
class Job:
    """Load `source`, then call `function` on the student's own arguments and on each hidden set in turn."""

    language: Language
    source: str
    function: str
    own: Arguments = ()
    hidden: Sequence[Arguments] = ()
    files: Mapping[str, str] = field(default_factory=dict)
    plots: bool = False
    limits: Limits = Limits()


@dataclass(frozen=True)
class Report:
    """`values` has one entry for each call that returned. `problem` says why the next did not, if there was one.

    Only the first value, `problem`, `remark`, `output` and `plots` may be shown to the student: the other values were
    made by code that had seen hidden data. `stopped_short` says that an optimiser failed on the student's own data.
    """

    values: tuple[Value, ...] = ()
    problem: str = ""
    unreadable: bool = False
    stopped_short: bool = False
    remark: str = ""
    output: str = ""
    plots: tuple[str, ...] = ()
