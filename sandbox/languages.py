"""The languages that code may be written in, and which of them this host can run."""

import shutil
import subprocess
from functools import cache
from typing import Literal, NamedTuple

Language = Literal["python", "r"]
LABELS: dict[Language, str] = {"python": "Python", "r": "R"}

_ASK_R = """
needs <- c(lme4 = system.file(package = "lme4"), nlme = system.file(package = "nlme"), libR.so = R.home("lib/libR.so"))
cat("", paste(.libPaths(), collapse = ":"), paste(names(needs)[!file.exists(needs)], collapse = " and "), sep = "\\n")
"""


class InstalledR(NamedTuple):
    """`libraries` are those that R has for this account. `lack` says why it cannot mark, if it cannot."""

    libraries: str = ""
    lack: str = ""


@cache
def installed_r() -> InstalledR:
    if not (shutil.which("R") and shutil.which("Rscript")):
        return InstalledR(lack="R is not installed")
    asking = ["Rscript", "--default-packages=NULL", "-e", _ASK_R.strip()]
    answer = subprocess.run(asking, capture_output=True, text=True, timeout=60, stdin=subprocess.DEVNULL)
    if answer.returncode:
        return InstalledR(lack="R does not start")
    *_, libraries, missing = answer.stdout.splitlines()
    return InstalledR(libraries, missing and f"R is installed without {missing}")


def available_languages() -> tuple[Language, ...]:
    return ("python",) if installed_r().lack else ("python", "r")
