"""The look that all plots share, and their drawing as SVG. matplotlib is imported only to draw."""

import io
import textwrap
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, less those too pale on white. No plot tells things apart by colour alone.
BLUE, VERMILION, GREEN, PURPLE, INK, GREY = "#0072B2", "#D55E00", "#009E73", "#B0568C", "#1A1A1A", "#6B6B6B"
COLOURS = (BLUE, VERMILION, GREEN, PURPLE, INK)
MARKERS = ("o", "s", "^", "D", "v", "P")
# At this width in inches, 11-point text is still 11 pixels high on a screen 360 pixels wide.
WIDTH = 4.8

_STYLE: dict[Any, Any] = {
    "font.size": 11,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "nestmark",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#E6E6E6",
    "figure.labelsize": 11,
    "figure.constrained_layout.w_pad": 0.08,
    "figure.constrained_layout.h_pad": 0.06,
    "legend.frameon": False,
    "legend.columnspacing": 1.0,
    "legend.handletextpad": 0.4,
    "legend.handlelength": 1.6,
}
# matplotlib's settings and font caches belong to the whole process.
_DRAWING = threading.Lock()


class Drawable(Protocol):
    def draw(self, figure: "Figure") -> None: ...


def draw_svg(plot: Drawable) -> str:
    """A standalone SVG on its own white background. The same plot always gives the same text."""
    from matplotlib import rc_context
    from matplotlib.backends.backend_svg import FigureCanvasSVG
    from matplotlib.figure import Figure

    out = io.StringIO()
    with _DRAWING, rc_context(_STYLE):
        # The browser draws the text, with fonts for scripts that matplotlib's own font lacks.
        warnings.filterwarnings("ignore", message="Glyph .* missing from font")
        figure = Figure(figsize=(WIDTH, 3.6), dpi=72, layout="constrained", facecolor="white")
        canvas = FigureCanvasSVG(figure)
        plot.draw(figure)
        canvas.print_svg(out, metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))  # type: ignore[no-untyped-call]
    svg = out.getvalue()
    return svg[svg.index("<svg") :]


def panels(
    figure: "Figure", title: str, height: float, rows: int = 1, columns: int = 1, **sharing: Any
) -> list["Axes"]:
    figure.set_figheight(height + 0.3 * bool(title))
    if title:
        figure.suptitle(wrapped(title, 40), fontsize=12, fontweight="bold")
    return list(figure.subplots(rows, columns, squeeze=False, **sharing).flat)


def wrapped(label: str, width: int = 34) -> str:
    """A user's label on at most two lines."""
    return "\n".join(textwrap.wrap(short(label, 2 * width), width))


def short(label: str, width: int = 14) -> str:
    """A user's label on one line, without the control characters that XML forbids."""
    text = "".join(character if character.isprintable() else " " for character in label[: width + 1])
    return text if len(text) <= width else text[: width - 1] + "…"


def name_axes(axes: "Axes", x: str, y: str) -> None:
    axes.set_xlabel(wrapped(x, 40))
    axes.set_ylabel(wrapped(y, 26))


def name_ticks(axes: "Axes", levels: Sequence[str]) -> None:
    """Levels along the x axis, turned if they would collide."""
    step = -(-len(levels) // 16)
    ticks = [short(level) for level in levels[::step]]
    crowded = len(ticks) * (max(map(len, ticks)) + 1) > 38
    axes.set_xticks(range(0, len(levels), step), ticks, rotation=90 if crowded else 0)


def tick_values(axes: "Axes", x: Sequence[float]) -> None:
    """Ticks at whole numbers where the data are whole, as visits are."""
    axes.locator_params(axis="x", nbins=6, integer=all(value == int(value) for value in x))


def legend(figure: "Figure", axes: "Axes", columns: int = 2) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=columns)


def join_groups(
    axes: "Axes", x: ArrayLike, y: ArrayLike, codes: ArrayLike, style: Callable[[int], dict[str, Any]]
) -> None:
    """A line through each group's points. Groups of one style share a path, which keeps a large plot quick."""
    order = np.lexsort((np.asarray(x), np.asarray(codes)))
    points, sorted_codes = np.column_stack([x, y])[order], np.asarray(codes)[order]
    paths: dict[tuple[tuple[str, Any], ...], list[Any]] = {}
    for code, line in enumerate(np.split(points, np.flatnonzero(np.diff(sorted_codes)) + 1)):
        paths.setdefault(tuple(style(code).items()), []).extend([line, [[np.nan, np.nan]]])
    for look, lines in paths.items():
        axes.plot(*np.concatenate(lines).T, **dict(look))


def group_style(count: int) -> Callable[[int], dict[str, Any]]:
    """Each of up to 30 groups has its own pair of colour and marker; more are thin lines of one colour."""

    def style(code: int) -> dict[str, Any]:
        if count > len(COLOURS) * len(MARKERS):
            return {"color": BLUE, "linewidth": 0.7, "alpha": 0.6, "marker": ".", "markersize": 3}
        marker = MARKERS[code % len(MARKERS)]
        turn, place = divmod(code, len(COLOURS))
        dashes = "--" if turn % 2 else "-"
        return {"color": COLOURS[place], "linestyle": dashes, "linewidth": 1.2, "marker": marker, "markersize": 4}

    return style
