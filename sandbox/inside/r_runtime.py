"""Runs R inside the fork server, through libR. The work is done by the functions of harness.R and values.R."""

import ctypes
import json
import os
import secrets
from pathlib import Path
from typing import Any

from sandbox.inside.runtime import MOST_PLOTS, MOST_SKIPPED, SAMPLE_DATA, Json, existing

_FONTS = ("/etc/fonts", "/usr/share/fonts", "/usr/share/fontconfig", "/var/cache/fontconfig")
_OF_R_HOME = ("etc", "lib", "modules", "share")
# A collection writes to every page of the heap that the job inherited, so a short job is given room to need none.
_OPTIONS = (b"R", b"--vanilla", b"--no-echo", b"--no-readline", b"--min-nsize=4M", b"--min-vsize=128M")
_POINTER = ctypes.c_void_p
_SAMPLE = """
library(lme4)
f <- function(data) {
  fit <- lmer(y ~ arm + (1 | g), data)
  list(variance = VarCorr(fit)$g[1], effect = fixef(fit), se = sqrt(vcov(fit)[2, 2]))
}
"""


class RRuntime:
    def __init__(self) -> None:
        home = Path(os.environ["R_HOME"])
        self._r = r = ctypes.CDLL(str(home / "lib/libR.so"), ctypes.RTLD_GLOBAL)
        for name in ("R_ParseEvalString", "Rf_mkString", "Rf_lang3", "Rf_protect", "R_tryEval", "STRING_ELT"):
            getattr(r, name).restype = _POINTER
        r.R_CHAR.restype = ctypes.c_char_p
        ctypes.c_int.in_dll(r, "R_SignalHandlers").value = 0
        r.Rf_initialize_R(len(_OPTIONS), (ctypes.c_char_p * len(_OPTIONS))(*_OPTIONS))
        ctypes.c_int.in_dll(r, "R_Interactive").value = 0
        r.setup_Rmainloop()
        self._base = _POINTER.in_dll(r, "R_BaseEnv")
        # Its own environment, which `rm(list = ls())` and a student's own `c` or `paste` do not touch.
        code = "\n".join(Path(__file__).with_name(name).read_text() for name in ("values.R", "harness.R"))
        self._harness = self._keep(r.R_ParseEvalString(f"local({{{code}}}, new.env())".encode(), self._base))
        started = self._ask("warm_up", SAMPLE_DATA)
        if "problem" in started:
            raise OSError(started["problem"])
        libraries = [Path(library) for library in started["libraries"]]
        packages = [each.parent for library in libraries for each in library.glob("*/DESCRIPTION")]
        self.version: str = started["version"]
        self.homes = [*map(str, libraries), str(home)]
        self.readable = existing([*packages, *(home / each for each in _OF_R_HOME), started["share"], *_FONTS])
        self._folder = Path.cwd()
        # R's own temporary folder would be swept away with the first job's files.
        self._temporary = ctypes.create_string_buffer(bytes(self._folder))
        _POINTER.in_dll(r, "R_TempDir").value = ctypes.addressof(self._temporary)

    def rehearse(self) -> None:
        self.load(_SAMPLE, "f", plots=False)
        for _ in range(3):
            self.call([{"csv": SAMPLE_DATA}])

    def load(self, source: str, function: str, plots: bool) -> Json:
        self._ask("begin", f"list(seed = {secrets.randbelow(2**31)}, plots = {_literal(plots)})")
        self._ask("name_function", function)
        loaded = self._ask("load_source", source)
        return loaded | {"skipped": loaded.get("skipped", [])[:MOST_SKIPPED]}

    def call(self, arguments: list[Json]) -> Json:
        for each in arguments:
            sent = self._ask("add_frame", each["csv"]) if "csv" in each else self._ask("add", _literal(each["value"]))
            if "fault" in sent:
                return sent
        return self._ask("call_function")

    def take_plots(self) -> list[bytes]:
        self._ask("close_plots")
        return [path.read_bytes() for path in sorted(self._folder.glob(".plot-*.png"))[:MOST_PLOTS]]

    def _keep(self, value: int) -> ctypes.c_void_p:
        return _POINTER(self._r.Rf_protect(_POINTER(value)))

    def _ask(self, action: str, text: str = "") -> Json:
        r, failed = self._r, ctypes.c_int()
        strings = [self._keep(r.Rf_mkString(each.encode())) for each in (action, text)]
        answer = r.R_tryEval(self._keep(r.Rf_lang3(self._harness, *strings)), self._base, ctypes.byref(failed))
        r.Rf_unprotect(3)
        if failed.value:
            return {"fault": {"kind": "exit"}}
        return dict(json.loads(r.R_CHAR(_POINTER(r.STRING_ELT(_POINTER(answer), 0))).decode(errors="replace")))


def _literal(value: Any) -> str:
    if isinstance(value, list):
        joiner = "rbind" if value and isinstance(value[0], list) else "c"
        return f"{joiner}({', '.join(map(_literal, value))})"
    return str(value).upper() if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)
