"""The one grammar for authors' expressions and students' formulas, and its bounded evaluation."""

from expressions.errors import ExpressionError
from expressions.evaluation import CONSTANTS
from expressions.expression import Expression, parse

__all__ = ["CONSTANTS", "Expression", "ExpressionError", "parse"]
