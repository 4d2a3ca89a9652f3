"""Plots of raw data by group: spaghetti, and panels that differ in their ICC."""

from collections.abc import Sequence
from string import ascii_uppercase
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
    Value,
    check_parallel,
    coded,
    numbers,
    shown,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_PANELS = 6
_MOST_IN_LEGEND = 8


class Spaghetti(BasePlot):
    """A line through each group's observations and, given `fitted`, a second panel of conditional means."""

    kind: Literal["spaghetti"] = "spaghetti"
    x: Numbers
    x_levels: tuple[str, ...] = ()
    y: Numbers
    groups: tuple[str, ...]
    codes: tuple[int, ...]
    fitted: Numbers | None = None

    @classmethod
    def of(
        cls,
        x: ArrayLike,
        y: ArrayLike,
        group: ArrayLike,
        fitted: ArrayLike | None = None,
        *,
        labels: Labels = NO_LABELS,
    ) -> Self:
        x_levels, places = coded(x) if np.asarray(x).dtype.kind in "OU" else ((), x)
        groups, codes = coded(group)
        across, up = numbers(places, "x values"), numbers(y, "y values")
        means = None if fitted is None else numbers(fitted, "fitted values")
        check_parallel(x=across, y=up, group=codes, fitted=means)
        return cls(x=across, x_levels=x_levels, y=up, groups=groups, codes=codes, fitted=means, labels=labels)

    def alt(self) -> str:
        second = " A second panel draws the model's conditional means in the same way." if self.fitted else ""
        return (
            f"Line plot of {self.y_name} against {self.x_name}: {len(self.groups)} lines, one for each "
            f"{self.labels.group}, through {len(self.y)} observations.{second}"
        )

    def table(self) -> Table:
        rows: Table = [[self.labels.group, self.x_name, self.y_name, *["conditional mean"] * bool(self.fitted)]]
        for at, (code, x, y) in enumerate(zip(self.codes, self.x, self.y, strict=True)):
            means = [shown(self.fitted[at])] if self.fitted else []
            rows.append([self.groups[code], self.x_levels[int(x)] if self.x_levels else x, y, *means])
        return rows

    def features(self) -> dict[str, float]:
        """`icc` is of what the common course leaves; `crossing_share` is the share of pairs of lines that cross."""
        x, y = np.array(self.x), np.array(self.y)
        visits, visit = np.unique(x, return_inverse=True)
        repeated = 2 * len(visits) <= len(x)
        left = y - measures.group_means(y, visit) if repeated else measures.without_trend(y, x, 1)
        found = {
            "icc": measures.realised_icc(left, self.codes),
            "slope_sd": measures.slope_sd(x, y, self.codes),
            "crossing_share": self._crossing_share(self.y),
        }
        if self.fitted:
            found["fitted_slope_sd"] = measures.slope_sd(x, np.array(self.fitted), self.codes)
            found["fitted_crossing_share"] = self._crossing_share(self.fitted)
        return found

    def _crossing_share(self, values: Numbers) -> float:
        """Among the first 100 groups, and at no more than 50 places along the axis."""
        x, y, codes = np.array(self.x), np.array(values), np.array(self.codes)
        order = np.argsort(x)
        places = np.unique(x)
        places = places[:: -(-len(places) // 50)]
        lines = [order[codes[order] == code] for code in range(min(len(self.groups), 100))]
        heights = np.array([np.interp(places, x[line], y[line], left=np.nan, right=np.nan) for line in lines])
        above = (heights[:, None] - heights[None] > 1e-5 * np.ptp(y)).any(axis=2)
        return measures.ratio((above & above.T).sum(), len(lines) * (len(lines) - 1))

    def draw(self, figure: "Figure") -> None:
        layers = [("Observed", self.y), ("Conditional means", self.fitted)] if self.fitted else [("", self.y)]
        named = len(self.groups) <= _MOST_IN_LEGEND
        height = 1 + 2.4 * len(layers) + 0.5 * named
        axes = drawing.panels(figure, self.labels.title, height, len(layers), sharex=True, sharey=True)
        style = drawing.group_style(len(self.groups))
        for panel, (title, values) in zip(axes, layers, strict=True):
            drawing.join_groups(panel, self.x, values, self.codes, style)
            panel.set_title(title)
            drawing.name_axes(panel, self.x_name if panel is axes[-1] else "", self.y_name)
        if self.x_levels:
            drawing.name_ticks(axes[-1], self.x_levels)
        else:
            drawing.tick_values(axes[-1], self.x)
        if named:
            groups = [drawing.short(group, 12) for group in self.groups]
            columns = 4 if max(map(len, groups)) < 7 else 3
            title = drawing.short(self.labels.group, 30)
            figure.legend(axes[0].lines, groups, loc="outside lower center", ncols=columns, title=title)


class Panel(Value):
    y: Numbers
    codes: tuple[int, ...]


class IccPanels(BasePlot):
    """Panels A, B, … on one scale, each with a column of points for every group."""

    kind: Literal["icc-panels"] = "icc-panels"
    panels: tuple[Panel, ...]

    @classmethod
    def of(cls, samples: Sequence[tuple[ArrayLike, ArrayLike]], *, labels: Labels = NO_LABELS) -> Self:
        """Each sample is its y values and their groups."""
        if not 1 <= len(samples) <= MOST_PANELS:
            raise PlotError(f"The plot takes 1 to {MOST_PANELS} panels, not {len(samples)}.")
        panels = tuple(Panel(y=numbers(y, "y values"), codes=coded(group)[1]) for y, group in samples)
        for panel in panels:
            check_parallel(y=panel.y, group=panel.codes)
        return cls(panels=panels, labels=labels)

    def _lettered(self) -> list[tuple[str, Panel]]:
        return list(zip(ascii_uppercase, self.panels, strict=False))

    def alt(self) -> str:
        letters = ", ".join(letter for letter, _ in self._lettered())
        return (
            f"Dot plots of {self.y_name} on one scale, in panels {letters}. Each has a column of points for every "
            f"{self.labels.group}, with a bar at that column's mean."
        )

    def table(self) -> Table:
        rows: Table = [["panel", self.labels.group, self.y_name]]
        for letter, panel in self._lettered():
            y, codes = np.array(panel.y), np.array(panel.codes)
            for code in range(codes.max() + 1):
                rows.append([letter, str(code + 1), ", ".join(f"{shown(value):g}" for value in y[codes == code])])
        return rows

    def features(self) -> dict[str, float]:
        iccs = {
            f"icc_{name}": measures.realised_icc(np.array(panel.y), panel.codes) for name, panel in self._lettered()
        }
        return {**iccs, "least_gap": measures.least_gap(list(iccs.values()))}

    def draw(self, figure: "Figure") -> None:
        count = len(self.panels)
        columns = 2 if count > 3 else 1
        rows = -(-count // columns)
        axes = drawing.panels(figure, self.labels.title, 0.8 + 2.1 * rows, rows, columns, sharey=True)
        for panel_axes, (letter, panel) in zip(axes, self._lettered(), strict=False):
            y, codes = np.array(panel.y), np.array(panel.codes)
            places = np.arange(codes.max() + 1) + 1
            panel_axes.plot(codes + 1, y, "o", color=drawing.BLUE, markersize=3.5, alpha=0.65, markeredgewidth=0)
            means = np.bincount(codes, y) / np.bincount(codes)
            panel_axes.hlines(means, places - 0.4, places + 0.4, color=drawing.INK, linewidth=2, zorder=3)
            panel_axes.set_title(letter)
            panel_axes.set_xticks([])
        for unused in axes[count:]:
            unused.set_visible(False)
        figure.supxlabel(drawing.wrapped(f"One column for each {self.labels.group}; bars are means", 48))
        figure.supylabel(drawing.wrapped(self.y_name))
