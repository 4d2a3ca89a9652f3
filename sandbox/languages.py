"""The languages that code may be written in, and which of them this host has."""

import shutil
from functools import cache
from typing import Literal

Language = Literal["python", "r"]
LABELS: dict[Language, str] = {"python": "Python", "r": "R"}


@cache
def available_languages() -> tuple[Language, ...]:
    return ("python", "r") if shutil.which("R") and shutil.which("Rscript") else ("python",)
