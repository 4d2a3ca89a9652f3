"""Plots of random slopes: variance against time, and trajectories before and after centring."""

import math
from typing import TYPE_CHECKING, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from mixed_models.plots import drawing, measures
from mixed_models.plots.base import (
    NO_LABELS,
    BasePlot,
    Labels,
    Numbers,
    PlotError,
    Table,
    check_parallel,
    check_range,
    numbers,
    shown,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class VarianceCurve(BasePlot):
    """Var(y at t) = τ00 + 2tτ01 + t²τ11 + σ², with and without σ²."""

    kind: Literal["variance-curve"] = "variance-curve"
    tau00: float
    tau01: float
    tau11: float
    sigma2: float
    start: float
    stop: float

    @classmethod
    def of(cls, covariance: ArrayLike, sigma2: float, start: float, stop: float, *, labels: Labels = NO_LABELS) -> Self:
        """`covariance` is D, of the random intercept and slope, or the variance of an intercept alone."""
        check_range(start, stop)
        given = np.atleast_2d(np.asarray(covariance, dtype=float))
        cells = given.ravel().tolist()
        tau00, tau01, tau10, tau11 = [*cells, 0, 0, 0, 0][:4]
        is_symmetric = math.isclose(tau01, tau10, rel_tol=1e-5, abs_tol=1e-8)
        if given.shape not in {(1, 1), (2, 2)} or not all(map(math.isfinite, cells)) or not is_symmetric:
            raise PlotError("The plot needs a symmetric 2 × 2 covariance matrix, of a random intercept and slope.")
        least_eigenvalue = (tau00 + tau11) / 2 - math.hypot((tau00 - tau11) / 2, tau01)
        if not 0 <= sigma2 < np.inf or least_eigenvalue < -1e-9 * max(map(abs, cells)):
            raise PlotError("The plot's variances cannot be negative, nor its correlation beyond ±1.")
        return cls(tau00=tau00, tau01=tau01, tau11=tau11, sigma2=sigma2, start=start, stop=stop, labels=labels)

    def _between(self, t: ArrayLike) -> measures.Floats:
        return np.asarray(np.polyval([self.tau11, 2 * self.tau01, self.tau00], np.asarray(t, dtype=float)), dtype=float)

    def _curves(self) -> dict[str, float]:
        """Each curve's name, and what it adds to the variance between groups."""
        between = {f"{self.labels.group} effects alone": 0.0}
        return {"total": self.sigma2, **between} if self.sigma2 else between

    def alt(self) -> str:
        return (
            f"Plot of variance against {self.x_name}, from {self.start:g} to {self.stop:g}, showing: "
            f"{'; '.join(self._curves())}."
        )

    def table(self) -> Table:
        curves = self._curves()
        rows: Table = [[self.x_name, *curves]]
        for t in np.linspace(self.start, self.stop, 11):
            rows.append([shown(t), *(shown(float(self._between(t)) + added) for added in curves.values())])
        return rows

    def features(self) -> dict[str, float]:
        """The total variance at each end and at its least within the range drawn, and where that is."""
        least_at = min(max(-self.tau01 / self.tau11, self.start), self.stop) if self.tau11 else self.start
        least, at_start, at_stop = (self._between([least_at, self.start, self.stop]) + self.sigma2).tolist()
        return {"least_at": least_at, "least": least, "at_start": at_start, "at_stop": at_stop}

    def draw(self, figure: "Figure") -> None:
        (axes,) = drawing.panels(figure, self.labels.title, 3.8)
        t = np.linspace(self.start, self.stop, 101)
        for (name, added), colour, dashes in zip(self._curves().items(), drawing.COLOURS, ("-", "--"), strict=False):
            label = drawing.short(name[:1].upper() + name[1:], 34)
            axes.plot(t, self._between(t) + added, dashes, color=colour, linewidth=2, label=label)
        axes.set_xlim(self.start, self.stop)
        axes.set_ylim(0, 1.08 * (self._between(t).max() + self.sigma2) or 1)
        axes.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
        drawing.name_axes(axes, self.x_name, self.labels.y or "Variance")
        drawing.legend(figure, axes)


class Centring(BasePlot):
    """The same lines twice: against x, and against x less `centre`. Each panel marks its own intercepts."""

    kind: Literal["centring"] = "centring"
    intercepts: Numbers
    slopes: Numbers
    start: float
    stop: float
    centre: float

    @classmethod
    def of(
        cls,
        intercepts: ArrayLike,
        slopes: ArrayLike,
        start: float,
        stop: float,
        centre: float,
        *,
        labels: Labels = NO_LABELS,
    ) -> Self:
        """`intercepts` are the groups' own, at x = 0; the data run from `start` to `stop`."""
        check_range(start, stop)
        levels, rates = numbers(intercepts, "intercepts"), numbers(slopes, "slopes")
        check_parallel(intercepts=levels, slopes=rates)
        (centre,) = numbers([centre], "centre")
        return cls(intercepts=levels, slopes=rates, start=start, stop=stop, centre=centre, labels=labels)

    def _at(self, x: float) -> measures.Floats:
        return np.asarray(np.array(self.intercepts) + x * np.array(self.slopes), dtype=float)

    @property
    def _centred_name(self) -> str:
        return f"{self.x_name} {'+' if self.centre < 0 else '−'} {abs(self.centre):g}"

    def alt(self) -> str:
        return (
            f"Two panels of {len(self.slopes)} straight lines, one for each {self.labels.group}. The first plots "
            f"{self.y_name} against {self.x_name}, and the second against {self._centred_name}. In each, dots mark "
            "where the lines cross that panel's zero."
        )

    def table(self) -> Table:
        rows: Table = [[self.labels.group, "intercept before", "intercept after", "slope"]]
        lines = zip(self.intercepts, self._at(self.centre), self.slopes, strict=True)
        return rows + [[str(number), *map(shown, line)] for number, line in enumerate(lines, start=1)]

    def features(self) -> dict[str, float]:
        """The sample variance of the intercepts drawn, and their correlation with the slopes."""
        found = {}
        for when, origin in (("before", 0.0), ("after", self.centre)):
            intercepts = self._at(origin)
            found[f"variance_{when}"] = float(intercepts.var(ddof=1)) if len(intercepts) > 1 else 0.0
            found[f"correlation_{when}"] = measures.correlation(intercepts, self.slopes)
        return found

    def draw(self, figure: "Figure") -> None:
        before, after = drawing.panels(figure, self.labels.title, 6.2, 2, sharey=True)
        reach = (min(0, self.start, self.centre), max(0, self.stop, self.centre))
        codes = np.tile(np.arange(len(self.slopes)), 2)
        for axes, origin, title, name in (
            (before, 0.0, "Before centring", self.x_name),
            (after, self.centre, "After centring", self._centred_name),
        ):
            # Beyond the data the lines are extrapolated, and so dotted.
            for ends, look in (
                (reach, {"color": drawing.GREY, "ls": ":"}),
                ((self.start, self.stop), {"color": drawing.BLUE}),
            ):
                x = np.repeat(ends, len(self.slopes)) - origin
                y = np.concatenate([self._at(end) for end in ends])
                drawing.join_groups(axes, x, y, codes, lambda _, look=look: {"linewidth": 1, **look})  # type: ignore[misc]
            axes.axvline(0, color=drawing.INK, linestyle="--", linewidth=1)
            dots = self._at(origin)
            axes.plot(
                0 * dots, dots, "o", color=drawing.VERMILION, mec="white", mew=0.5, markersize=6, label="Intercepts"
            )
            axes.set_title(title)
            axes.locator_params(axis="x", nbins=7, steps=[1, 2, 5, 10])
            drawing.name_axes(axes, name, self.y_name)
        drawing.legend(figure, before)
