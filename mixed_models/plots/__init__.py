"""Plots as values. Each holds only its numbers, so it is stored with a variant and drawn when it is asked for."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from mixed_models.plots.base import Labels, PlotError
from mixed_models.plots.drawing import draw_svg
from mixed_models.plots.groups import IccPanels, Spaghetti
from mixed_models.plots.predictions import Caterpillar, Shrinkage
from mixed_models.plots.residuals import Residuals
from mixed_models.plots.slopes import Centring, VarianceCurve

Plot = Annotated[
    Spaghetti | IccPanels | Shrinkage | Caterpillar | VarianceCurve | Centring | Residuals, Field(discriminator="kind")
]
PLOT: TypeAdapter[Plot] = TypeAdapter(Plot)

__all__ = [
    "PLOT",
    "Caterpillar",
    "Centring",
    "IccPanels",
    "Labels",
    "Plot",
    "PlotError",
    "Residuals",
    "Shrinkage",
    "Spaghetti",
    "VarianceCurve",
    "draw_svg",
]
