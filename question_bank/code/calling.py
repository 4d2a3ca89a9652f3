"""The sandbox job that calls a student's function on a variant's data. No key goes into it."""

from collections.abc import Mapping, Sequence

from question_bank.code.expected import Argument, Widget
from question_bank.variants.values import Variant
from sandbox.jobs import Arguments, Frame, Job, Limits
from sandbox.languages import Language


def job_for(
    source: str,
    language: Language,
    widget: Widget,
    variant: Variant,
    hidden: Sequence[Sequence[Argument]] = (),
    plots: bool = False,
) -> Job:
    return Job(
        language=language,
        source=source,
        function=widget.function,
        own=_filled(widget.arguments, variant.data),
        hidden=[_filled(each, variant.hidden[n] if variant.hidden else {}) for n, each in enumerate(hidden)],
        files={f"{name}.csv": variant.data[name] for name in variant.downloads},
        plots=plots,
        limits=Limits(widget.cpu_seconds, widget.memory_mb),
    )


def _filled(arguments: Sequence[Argument], data: Mapping[str, str]) -> Arguments:
    return [each.value if each.data is None else Frame(data[each.data]) for each in arguments]
