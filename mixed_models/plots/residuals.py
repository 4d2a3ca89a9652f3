"""Residuals against time or against fitted values."""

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
    coded,
    numbers,
    shown,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Residuals(BasePlot):
    """With `join`, a line runs through each group's residuals, which shows whether they persist."""

    kind: Literal["residuals"] = "residuals"
    x: Numbers
    residuals: Numbers
    groups: tuple[str, ...] = ()
    codes: tuple[int, ...] | None = None
    join: bool = False

    @classmethod
    def of(
        cls,
        x: ArrayLike,
        residuals: ArrayLike,
        group: ArrayLike | None = None,
        join: bool = False,
        *,
        labels: Labels = NO_LABELS,
    ) -> Self:
        if join and group is None:
            raise PlotError("The plot needs groups in order to join their residuals.")
        groups, codes = ((), None) if group is None else coded(group)
        across, up = numbers(x, "x values"), numbers(residuals, "residuals")
        check_parallel(x=across, residuals=up, group=codes)
        return cls(x=across, residuals=up, groups=groups, codes=codes, join=join, labels=labels)

    def alt(self) -> str:
        joined = f" A line joins the residuals of each {self.labels.group}." if self.join else ""
        return f"Scatter plot of {len(self.x)} residuals against {self.x_name}, with a dashed line at zero.{joined}"

    def table(self) -> Table:
        rows: Table = [[*[self.labels.group] * bool(self.codes), self.x_name, "residual"]]
        for at, (x, residual) in enumerate(zip(self.x, self.residuals, strict=True)):
            rows.append([*([self.groups[self.codes[at]]] if self.codes else []), shown(x), shown(residual)])
        return rows

    def features(self) -> dict[str, float]:
        """Correlations, but for `spread_ratio` and `visits`.

        `curvature` is of the residuals with x², given x (positive for a U). `spread_trend` is of their size with x,
        and `spread_ratio` their SD in the last third of the points over that in the first, both about a fitted
        parabola. With groups, `lag_correlation` is of each residual with its group's next, and `visits` is the median
        group size.
        """
        x, residuals = np.array(self.x), np.array(self.residuals)
        scatter = measures.without_trend(residuals, x, 2)
        low, high = np.quantile(x, [1 / 3, 2 / 3])
        bend = measures.without_trend((x - x.mean()) ** 2, x, 1)
        found = {
            "curvature": measures.correlation(measures.without_trend(residuals, x, 1), bend),
            "spread_trend": measures.correlation(np.abs(scatter), x),
            "spread_ratio": measures.ratio(scatter[x >= high].std(), scatter[x <= low].std()),
        }
        if self.codes:
            order = np.lexsort((x, np.array(self.codes)))
            ordered, same_group = residuals[order], np.diff(np.array(self.codes)[order]) == 0
            found["lag_correlation"] = measures.correlation(ordered[:-1][same_group], ordered[1:][same_group])
            found["visits"] = float(np.median(np.bincount(self.codes)))
        return found

    def draw(self, figure: "Figure") -> None:
        (axes,) = drawing.panels(figure, self.labels.title, 3.5)
        if self.join and self.codes:
            drawing.join_groups(axes, self.x, self.residuals, self.codes, drawing.group_style(len(self.groups)))
        else:
            axes.plot(self.x, self.residuals, "o", color=drawing.BLUE, markersize=4, alpha=0.6, markeredgewidth=0)
        axes.axhline(0, color=drawing.INK, linestyle="--", linewidth=1.2)
        reach = 1.08 * max(map(abs, self.residuals)) or 1
        axes.set_ylim(-reach, reach)
        drawing.tick_values(axes, self.x)
        drawing.name_axes(axes, self.x_name, self.labels.y or "Residual")
