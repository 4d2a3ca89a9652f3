"""The Python libraries that a job may import: warmed in the server, and readable while their neighbours are not."""

import importlib
import io
import pkgutil
import re
import sys
import sysconfig
import warnings
from collections.abc import Iterable
from importlib import metadata
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from sandbox.inside.runtime import existing

# Offered with all that they require. The last few are offered only where somebody has installed them.
OFFERED = ("numpy", "pandas", "scipy", "statsmodels", "matplotlib", "sympy", "seaborn", "scikit-learn", "joblib")
_PRELOADED = """
    numpy.random numpy.linalg scipy.stats scipy.optimize scipy.linalg statsmodels.api statsmodels.formula.api
    statsmodels.iolib.summary2 matplotlib.pyplot dataclasses statistics typing
"""


class KnownModules:
    """Finds top-level modules without listing site-packages, which a job may not do."""

    def __init__(self, specs: Iterable[ModuleSpec]) -> None:
        self._specs = {spec.name: spec for spec in specs}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return self._specs.get(name)


def warm_up() -> None:
    """What is imported or first used here is not paid for by each job."""
    for name in _PRELOADED.split():
        importlib.import_module(name)
    import matplotlib.pyplot as plt
    import numpy as np
    import pandas as pd
    import scipy.linalg
    import statsmodels.formula.api as smf

    rng = np.random.default_rng(0)
    rows = [f"{rng.normal() + row // 5},{'ab'[row // 5 % 2]},{row % 5},g{row // 5}" for row in range(30)]
    data = pd.read_csv(io.StringIO("\n".join(["y,arm,x,group", *rows])))
    with warnings.catch_warnings(action="ignore"):
        fit = smf.mixedlm("y ~ C(arm) + x", data, groups="group").fit()
        str(fit.summary()), fit.fittedvalues, str(smf.ols("y ~ arm", data).fit().summary())
    str(data.groupby("group")["y"].agg(["mean", "size"]))
    # Each copy of BLAS maps its buffer on first use, and aborts if it cannot.
    square = rng.normal(size=(200, 200))
    scipy.linalg.inv(square @ square)
    plt.plot([0, 1])
    plt.savefig(io.BytesIO())
    plt.close("all")


def narrow_imports() -> list[Path]:
    """From now on only the standard library and the offered packages can be imported. Returns their files."""
    import matplotlib

    standard = [entry for entry in sys.path if _is_standard(Path(entry))]
    specs = [PathFinder.find_spec(module.name, standard) for module in pkgutil.iter_modules(standard)]
    files = [Path(matplotlib.get_data_path())]
    for distribution in _required(OFFERED):
        tops = {line.split(",")[0].split("/")[0] for line in (distribution.read_text("RECORD") or "").splitlines()}
        tops = (tops or {distribution.name}) - {"", "..", "__pycache__", "tests", "docs"}
        files += [Path(str(distribution.locate_file(top))) for top in tops]
        specs += [PathFinder.find_spec(top.removesuffix(".py")) for top in tops if "." not in top.removesuffix(".py")]
    found = [spec for spec in specs if spec and spec.origin and spec.name not in ("test", "sitecustomize")]
    files += [Path(place) for spec in found for place in spec.submodule_search_locations or [str(spec.origin)]]
    sys.meta_path.append(KnownModules(found))
    sys.path.clear()
    sys.dont_write_bytecode = True
    return existing([*files, *(Path(entry) / "__pycache__" for entry in standard)])


def _is_standard(entry: Path) -> bool:
    return entry.name == "lib-dynload" or entry == Path(sysconfig.get_path("stdlib"))


def _required(names: Iterable[str]) -> list[metadata.Distribution]:
    found: dict[str, metadata.Distribution] = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop().lower().replace("_", "-")
        if name not in found and (distribution := next(iter(metadata.distributions(name=name)), None)):
            found[name] = distribution
            needs = [need for need in distribution.requires or [] if "extra ==" not in need]
            waiting += [re.split(r"[^\w.-]", need)[0] for need in needs]
    return list(found.values())
