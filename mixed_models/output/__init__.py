"""A fit laid out as lme4, statsmodels or Stata prints it, with the rounded numbers that the page then shows."""

from mixed_models.errors import ModelError
from mixed_models.output import lme4, stata, statsmodels
from mixed_models.output.printout import PROGRAMS, Printout, Program, Shown
from mixed_models.result import Fit

__all__ = ["PROGRAMS", "Printout", "Program", "Shown", "print_fit", "programs_for"]


def programs_for(fit: Fit) -> tuple[Program, ...]:
    """The programs that print a table of this model."""
    able = {"lme4": True, "statsmodels": statsmodels.can_print(fit), "stata": stata.can_print(fit)}
    return tuple(program for program in PROGRAMS if able[program])


def print_fit(fit: Fit, program: Program, *, data_name: str = "dat") -> Printout:
    if program not in programs_for(fit):
        raise ModelError(f"This model cannot be shown as {program} prints it. Use: {', '.join(programs_for(fit))}.")
    shown = Shown()
    if program == "lme4":
        lines = lme4.summary(fit, shown, data_name)
    else:
        lines = (stata if program == "stata" else statsmodels).summary(fit, shown)
    return Printout(program=program, text="\n".join(line.rstrip() for line in lines).strip("\n"), values=shown)
