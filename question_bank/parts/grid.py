"""What the two kinds of matrix part share: a grid whose rows and columns may have labels."""

from __future__ import annotations

from typing import TYPE_CHECKING

from answers.matrix import MatrixBox
from question_bank.format.fields import Text
from question_bank.format.problems import DrawError
from question_bank.parts.base import Json
from question_bank.parts.typed import TypedPart

if TYPE_CHECKING:
    from question_bank.variants.scope import Scope


class GridPart(TypedPart):
    """Labels are plain text."""

    box_class = MatrixBox

    row_labels: tuple[Text, ...] = ()
    column_labels: tuple[Text, ...] = ()

    def show(self, scope: Scope) -> Json:
        widget = super().show(scope)
        for side, labels in (("row", self.row_labels), ("column", self.column_labels)):
            if labels and len(labels) != widget[f"{side}s"]:
                raise DrawError(f"'{side}_labels' needs one label for each {side}.")
            widget[f"{side}_labels"] = [label.fill(scope, in_full=True) for label in labels]
        return widget
