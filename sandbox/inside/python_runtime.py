"""Loads a Python submission as a module and calls its function."""

import __future__

import ast
import builtins
import inspect
import io
import linecache
import secrets
import sys
import sysconfig
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels

from sandbox.inside.layout import gather_code
from sandbox.inside.optimisers import Optimisers
from sandbox.inside.python_libraries import narrow_imports, warm_up
from sandbox.inside.python_values import encode
from sandbox.inside.runtime import MOST_PLOTS, MOST_SKIPPED, SAMPLE_DATA, Json

_FILE = "your code"
_MOST_FRAMES = 8
_SAMPLE = """
import statsmodels.formula.api as smf
def f(data):
    fit = smf.mixedlm("y ~ arm", data, groups="g").fit()
    return {"variance": fit.cov_re.iloc[0, 0], "effect": fit.params["arm[T.b]"], "se": fit.bse}
"""


class PythonRuntime:
    _function: Callable[..., Any]

    def __init__(self) -> None:
        warm_up()
        self.version = f"Python {sys.version.split()[0]}, statsmodels {statsmodels.__version__}"
        self.homes = [entry for entry in (*sys.path, sysconfig.get_path("stdlib"), sys.prefix) if Path(entry).is_dir()]
        self._plots: list[bytes] = []
        self._drawing = False
        self._optimisers = Optimisers()
        with warnings.catch_warnings(action="ignore"):
            gather_code(self.rehearse)
            for _ in range(3):  # the interpreter specialises code that it has run a few times
                self.rehearse()
        self.readable = narrow_imports()
        vars(plt)["show"] = lambda *_, **__: self._show()  # not the method: pyplot sets attributes on it
        vars(builtins)["display"] = print
        vars(warnings)["formatwarning"] = lambda message, category, *_: f"{category.__name__}: {message}\n"
        sys.argv[:] = [_FILE]
        for stream in (sys.stdout, sys.stderr):
            assert isinstance(stream, io.TextIOWrapper)
            stream.reconfigure(line_buffering=True, errors="replace")

    def rehearse(self) -> None:
        self.load(_SAMPLE, "f", plots=False)
        for _ in range(3):
            self.call([{"csv": SAMPLE_DATA}])

    def load(self, source: str, function: str, plots: bool) -> Json:
        """A top-level statement that fails, such as reading a file from the student's laptop, is passed over."""
        np.random.seed(secrets.randbits(32))  # the standard library's generator reseeds itself after a fork
        self._drawing = plots
        self._optimisers.rescuing = self._optimisers.stopped_short = False
        linecache.cache[_FILE] = (len(source), None, [line + "\n" for line in source.split("\n")], _FILE)
        try:
            tree = ast.parse(source, _FILE)
            flags = compile(tree, _FILE, "exec").co_flags & __future__.annotations.compiler_flag
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            text = "".join(traceback.format_exception_only(error)).replace(f'  File "{_FILE}", line', "Line")
            return {"fault": {"kind": "syntax", "text": text[-2000:]}}
        module = sys.modules["submission"] = ModuleType("submission")
        module.__file__ = "submission.py"
        skipped: list[Json] = []
        for statement in tree.body:
            try:
                exec(compile(ast.Module([statement], []), _FILE, "exec", flags), vars(module))
            except BaseException as error:
                fault = _describe(error)
                if fault["kind"] != "exception":
                    return {"fault": fault}
                skipped.append(fault)
        loaded: Json = {"skipped": skipped[:MOST_SKIPPED]}
        if callable(found := vars(module).get(function)):
            self._function = found
            return loaded
        defined = [name for name, each in vars(module).items() if getattr(each, "__module__", "") == module.__name__]
        return loaded | {"fault": {"kind": "missing", "defined": defined[:20]}}

    def call(self, arguments: list[Json]) -> Json:
        """Every call after the first is on a hidden set."""
        reply = self._call(arguments) | {"stopped_short": self._optimisers.stopped_short}
        self._optimisers.rescuing = True
        return reply

    def _call(self, arguments: list[Json]) -> Json:
        try:
            values = [_argument(each) for each in arguments]
            try:
                return {"value": encode(self._function(*values))}
            except TypeError:
                if not _takes(self._function, values):
                    return {"fault": {"kind": "arguments"}}
                raise
        except BaseException as error:
            return {"fault": _describe(error)}

    def take_plots(self) -> list[bytes]:
        with suppress(Exception):
            self._show()
        return self._plots

    def _show(self) -> None:
        for number in plt.get_fignums():
            if self._drawing and len(self._plots) < MOST_PLOTS:
                figure, image = plt.figure(number), io.BytesIO()
                figure.savefig(image, format="png", dpi=min(100, 1400 / max(figure.get_size_inches())))
                self._plots.append(image.getvalue())
        plt.close("all")


def _argument(sent: Json) -> Any:
    if "csv" in sent:
        return pd.read_csv(io.StringIO(sent["csv"]))
    return np.array(sent["value"]) if isinstance(sent["value"], list) else sent["value"]


def _takes(function: Callable[..., Any], values: list[Any]) -> bool:
    try:
        inspect.signature(function).bind(*values)
    except TypeError:
        return False
    return True


def _describe(error: BaseException) -> Json:
    if isinstance(error, MemoryError):
        return {"kind": "memory"}
    walked = traceback.walk_tb(error.__traceback__)
    frames = [(line, frame.f_code.co_name) for frame, line in walked if frame.f_code.co_filename == _FILE]
    line = frames[-1][0] if frames else 0
    if isinstance(error, SystemExit):
        return {"kind": "exit", "line": line}
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return {"kind": "input", "line": line}
    steps = [_step(*frame) for frame in list(dict.fromkeys(frames))[-_MOST_FRAMES:]]
    last = "".join(traceback.format_exception_only(error)).strip()[:2000]
    return {"kind": "exception", "name": type(error).__name__, "line": line, "text": "".join(steps) + last}


def _step(line: int, function: str) -> str:
    inside = "" if function == "<module>" else f", in {function[:100]}"
    return f"  Line {line}{inside}\n    {linecache.getline(_FILE, line).strip()[:300]}\n"
