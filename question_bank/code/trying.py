"""Run: try code on the student's own data. It needs no key, marks nothing and reveals nothing."""

import time

from pydantic import BaseModel, ConfigDict

from question_bank.code.calling import job_for
from question_bank.code.expected import Widget
from question_bank.code.printing import print_value
from question_bank.format.item import Item
from question_bank.variants.values import Variant
from sandbox.languages import Language


class Trial(BaseModel):
    model_config = ConfigDict(frozen=True)

    ok: bool
    message: str
    output: str
    result: str
    plots: tuple[str, ...]
    ms: int


def try_code(item: Item, variant: Variant, part_id: str, source: str, language: Language) -> Trial:
    """Raises sandbox.jobs.CannotConfine or SandboxFailure."""
    from question_bank.code.comparing import split_result
    from question_bank.code.scoring import explain_missing
    from sandbox import pool

    widget = Widget.model_validate(variant.part(item.part(part_id).id).widget)
    began = time.perf_counter()
    report = pool.run(job_for(source, language, widget, variant, plots=True))
    problem, result = report.problem, ""
    if report.values:
        found, result = split_result(report.values[0], widget.returns), print_value(report.values[0])
        problem = explain_missing(report.values[0], found, widget, language)
    return Trial(
        ok=not problem,
        message="\n".join(filter(None, (problem, report.remark))),
        output=report.output,
        result=result,
        plots=report.plots,
        ms=round(1000 * (time.perf_counter() - began)),
    )
