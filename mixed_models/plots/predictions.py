"""Plots of predicted group effects: shrinkage and caterpillar."""

from typing import TYPE_CHECKING, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from mixed_models.plots import drawing, measures
from mixed_models.plots.base import (
    MOST_NAMED_GROUPS,
    NO_LABELS,
    BasePlot,
    Labels,
    Numbers,
    PlotError,
    Table,
    check_parallel,
    names,
    numbers,
    shown,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_Z_95 = 1.959964


class Shrinkage(BasePlot):
    """For each group, a line from its own mean to its predicted mean."""

    kind: Literal["shrinkage"] = "shrinkage"
    groups: tuple[str, ...]
    sizes: tuple[int, ...]
    raw: Numbers
    predicted: Numbers
    overall: float
    show_sizes: bool = True

    @classmethod
    def of(
        cls,
        group: ArrayLike,
        sizes: ArrayLike,
        raw_means: ArrayLike,
        predicted_means: ArrayLike,
        overall_mean: float,
        *,
        labels: Labels = NO_LABELS,
        show_sizes: bool = True,
    ) -> Self:
        groups, counts = names(group), tuple(map(round, numbers(sizes, "group sizes")))
        raw, predicted = numbers(raw_means, "raw means"), numbers(predicted_means, "predicted means")
        check_parallel(group=groups, sizes=counts, raw_means=raw, predicted_means=predicted)
        if len(groups) > MOST_NAMED_GROUPS:
            raise PlotError(f"A shrinkage plot takes at most {MOST_NAMED_GROUPS} groups, not {len(groups)}.")
        (overall,) = numbers([overall_mean], "overall mean")
        return cls(
            groups=groups,
            sizes=counts,
            raw=raw,
            predicted=predicted,
            overall=overall,
            show_sizes=show_sizes,
            labels=labels,
        )

    def alt(self) -> str:
        return (
            f"Plot of mean {self.y_name} in {len(self.groups)} rows, one for each {self.labels.group}. In each, a line "
            "joins the raw mean (open circle) to the predicted mean (filled diamond). A dashed line marks the overall "
            f"mean, {shown(self.overall):g}."
        )

    def table(self) -> Table:
        rows: Table = [[self.labels.group, *["n"] * self.show_sizes, "raw mean", "predicted mean"]]
        for group, size, raw, predicted in zip(self.groups, self.sizes, self.raw, self.predicted, strict=True):
            rows.append([group, *[size] * self.show_sizes, shown(raw), shown(predicted)])
        return rows

    def features(self) -> dict[str, float]:
        """`shrunk_…` is the fraction of the way to the overall mean that a group moves; `moved_…` the distance.

        `least_distance` is that of the raw mean nearest the overall mean, as a share of the plot's width: near zero,
        that group's fraction cannot be seen.
        """
        distances = np.abs(np.array(self.raw) - self.overall)
        moved = np.abs(np.array(self.raw) - self.predicted)
        shrunk = [measures.ratio(step, distance) for step, distance in zip(moved, distances, strict=True)]
        return {
            **{f"shrunk_{group}": fraction for group, fraction in zip(self.groups, shrunk, strict=True)},
            **{f"moved_{group}": float(step) for group, step in zip(self.groups, moved, strict=True)},
            "most_shrunk": max(shrunk),
            "least_shrunk": min(shrunk),
            "least_gap": measures.least_gap(shrunk),
            "least_distance": measures.ratio(distances.min(), np.ptp([*self.raw, self.overall])),
        }

    def draw(self, figure: "Figure") -> None:
        (axes,) = drawing.panels(figure, self.labels.title, 1.7 + 0.26 * len(self.groups))
        rows = range(len(self.groups))
        axes.hlines(rows, self.raw, self.predicted, color=drawing.GREY, linewidth=1.5)
        axes.plot(self.raw, rows, "o", color=drawing.VERMILION, mfc="white", mew=1.6, markersize=8, label="Raw mean")
        axes.plot(self.predicted, rows, "D", color=drawing.BLUE, markersize=5, label="Predicted mean")
        axes.axvline(self.overall, color=drawing.INK, linestyle="--", linewidth=1, label="Overall mean", zorder=1)
        sizes = [f" (n = {size})" * self.show_sizes for size in self.sizes]
        axes.set_yticks(rows, [drawing.short(group, 12) + size for group, size in zip(self.groups, sizes, strict=True)])
        axes.set_ylim(len(rows) - 0.4, -0.6)
        axes.locator_params(axis="x", nbins=5)
        drawing.name_axes(axes, self.y_name, self.labels.group)
        drawing.legend(figure, axes)


class Caterpillar(BasePlot):
    """Predicted effects in order, each with its 95% interval."""

    kind: Literal["caterpillar"] = "caterpillar"
    groups: tuple[str, ...]
    effects: Numbers
    errors: Numbers

    @classmethod
    def of(
        cls, group: ArrayLike, effects: ArrayLike, standard_errors: ArrayLike, *, labels: Labels = NO_LABELS
    ) -> Self:
        groups, values, errors = names(group), numbers(effects, "effects"), numbers(standard_errors, "standard errors")
        check_parallel(group=groups, effects=values, standard_errors=errors)
        if min(errors) < 0:
            raise PlotError("The plot's standard errors cannot be negative.")
        values, groups, errors = zip(*sorted(zip(values, groups, errors, strict=True)), strict=True)
        return cls(groups=groups, effects=values, errors=errors, labels=labels)

    def _bounds(self) -> tuple[measures.Floats, measures.Floats]:
        effects, half = np.array(self.effects), _Z_95 * np.array(self.errors)
        return effects - half, effects + half

    def alt(self) -> str:
        return (
            f"Caterpillar plot of {len(self.groups)} predicted effects, one for each {self.labels.group}, sorted by "
            "their values. Each has its 95% interval, and a dashed line marks zero."
        )

    def table(self) -> Table:
        lows, highs = self._bounds()
        rows: Table = [[self.labels.group, "predicted effect", "lower limit", "upper limit"]]
        for group, effect, low, high in zip(self.groups, self.effects, lows, highs, strict=True):
            rows.append([group, shown(effect), shown(low), shown(high)])
        return rows

    def features(self) -> dict[str, float]:
        """`least_margin` is the distance from zero of the nearest end of an interval, as a share of the plot's width.

        `widest_ratio` is the width of the widest interval over that of the next.
        """
        low, high = self._bounds()
        errors = sorted(self.errors)
        return {
            "above_zero": float((low > 0).sum()),
            "below_zero": float((high < 0).sum()),
            "clear_of_zero": float((low * high > 0).sum()),
            "least_margin": measures.ratio(np.abs([low, high]).min(), np.ptp([*low, *high, 0])),
            "widest_ratio": measures.ratio(errors[-1], errors[-2:][0]),
        }

    def draw(self, figure: "Figure") -> None:
        count = len(self.groups)
        named = count <= MOST_NAMED_GROUPS
        (axes,) = drawing.panels(figure, self.labels.title, max(2.4, 1.1 + 0.2 * count) if named else 5)
        rows = range(count)
        axes.axvline(0, color=drawing.INK, linestyle="--", linewidth=1)
        axes.hlines(rows, *self._bounds(), color=drawing.BLUE, linewidth=1.6 if named else 0.5)
        axes.plot(self.effects, rows, "o", color=drawing.INK, markersize=4.5 if named else 1.5)
        axes.set_yticks(rows if named else [], [drawing.short(group) for group in self.groups if named])
        axes.set_ylim(-0.7, count - 0.3)
        axes.locator_params(axis="x", nbins=5)
        drawing.name_axes(axes, f"{self.labels.y or 'Predicted effect'}, with 95% interval", self.labels.group)
