"""Marking one submission: run it in the sandbox, then judge what it returned out here, where the key is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from answers.verdict import Verdict
from question_bank.code.calling import job_for
from question_bank.code.expected import CodeKey, Widget, WrongResult
from question_bank.code.scoring import score
from question_bank.parts.base import Marking
from sandbox import pool
from sandbox.jobs import CannotConfine, SandboxFailure
from sandbox.languages import LABELS

if TYPE_CHECKING:
    from question_bank.code.part import CodePart

_OPTIMISER_WARNING = re.compile(
    "ConvergenceWarning|covariance is singular|fail(ed|ure) to converge|convergence code|boundary .singular. fit"
)
_OPTIMISER_ADVICE = (
    "Your fit printed a warning, so it may not have converged. "
    "Check the model, and try the default optimiser if you chose another."
)


def mark(part: CodePart, source: str, marking: Marking) -> tuple[Verdict, str]:
    """The verdict, and what the code printed on the student's own data."""
    language = next((each for each in LABELS if each == marking.language.lower()), None)
    if language is None:
        return Verdict.invalid(f"Code must be in {' or '.join(LABELS.values())}."), ""
    key = CodeKey.model_validate(marking.key)
    # A corrected item may hand over other values, and allow more time, than the variant first had.
    corrected = {"arguments": key.arguments[0], **part.limits.model_dump()}
    widget = Widget.model_validate(marking.widget | corrected)
    try:
        report = pool.run(job_for(source, language, widget, marking.variant, key.arguments[1:]))
    except (CannotConfine, SandboxFailure) as error:
        return Verdict.error(str(error)), ""
    if report.problem:
        message = _joined(report.problem, report.remark)
        verdict = Verdict.invalid(message) if report.unreadable else Verdict.wrong(message=message, reason=message)
        return verdict, report.output
    weights = {name: quantity.weight for name, quantity in part.returns.items()}
    found = score(report.values, key, widget, weights, language, _rarer(part, marking, key), report.stopped_short)
    is_puzzling = found.credit < 1 and not found.mistakes and not report.stopped_short
    advice = _OPTIMISER_ADVICE if is_puzzling and _OPTIMISER_WARNING.search(report.output) else ""
    message = _joined(found.message, advice, report.remark)
    return Verdict.scored(found.credit, message=message, mistakes=found.mistakes, reason=found.reason), report.output


def _rarer(part: CodePart, marking: Marking, key: CodeKey) -> Iterator[WrongResult]:
    from question_bank.code.keys import rarer_results
    from question_bank.variants.draw import Draw

    yield from rarer_results(part, Draw.of(marking.item, marking.variant).scope, key.right)


def _joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))
