"""Reads one variable of a formula: a column's name, or a call such as `I(x - 10)` or `poly(x, 2)`."""

from collections.abc import Sequence

from mixed_models import arithmetic
from mixed_models.data import label_of
from mixed_models.errors import FormulaError
from mixed_models.tokens import Token, spell, split
from mixed_models.variables import (
    SUMMARIES,
    Arithmetic,
    Counts,
    Factor,
    GroupMean,
    IsLevel,
    Lookup,
    Polynomial,
    Scaled,
    Summary,
    Variable,
)

MAX_DEGREE = 20

_Run = Sequence[Token]

_PARAMETERS = {
    "factor": ("x", "levels"),
    "as.factor": ("x",),
    "as.character": ("x",),
    "C": ("x", "contr", "levels"),
    "relevel": ("x", "ref"),
    "scale": ("x", "center", "scale"),
    "standardize": ("x",),
    "center": ("x",),
    "poly": ("x", "degree", "raw"),
    "cbind": ("x", "y"),
    "ave": ("x", "group"),
    **dict.fromkeys(SUMMARIES, ("x", "na.rm")),
}
_TRUTHS = {"TRUE": True, "T": True, "True": True, "FALSE": False, "F": False, "False": False}


def read_variable(tokens: _Run) -> Variable:
    if not tokens:
        raise FormulaError("A column's name is missing between brackets.")
    first, label = tokens[0], spell(tokens)
    if len(tokens) == 1 and first.kind == "name":
        if first.text == ".":
            raise FormulaError("Name each predictor, in place of '.'.", first.position)
        return Lookup(label, first.text)
    if len(tokens) == 1 and first.kind == "call" and _function(first) in _PARAMETERS:
        return _call(first, label)
    if len(tokens) == 1 and first.kind == "text":
        raise FormulaError(f"Write a column's name without quotes, or in backticks: `{first.text}`.", first.position)
    sources: list[Variable] = []
    expression = _expression(tokens, sources)
    if not sources:
        raise FormulaError(f"'{label}' names no column.", first.position)
    arithmetic.check(expression, label, first.position)
    return Arithmetic(label, tuple(sources), expression)


def _function(call: Token) -> str:
    return call.text.removeprefix("np.").removeprefix("numpy.")


def _expression(tokens: _Run, sources: list[Variable]) -> str:
    """The tokens in the grammar of expressions, with each column or statistic replaced by a placeholder."""

    def named(variable: Variable) -> str:
        if variable not in sources:
            sources.append(variable)
        return arithmetic.placeholder(sources.index(variable))

    if len(tokens) == 3 and tokens[1].is_sign("==", "!=") and tokens[2].kind == "text":
        return f"{named(IsLevel(spell(tokens), read_variable(tokens[:1]), tokens[2].text))} {tokens[1].text} 1"
    words = []
    for place, token in enumerate(tokens):
        function = _function(token)
        if place and token.kind != "sign" and tokens[place - 1].kind != "sign":
            raise FormulaError(f"A sign is missing before '{spell((token,))}'.", token.position)
        if token.kind == "name" and function == "pi":
            words.append("pi")
        elif token.kind == "name" or (token.kind == "call" and function in _PARAMETERS):
            words.append(named(read_variable((token,))))
        elif token.kind == "brackets" or (token.kind == "call" and function == "I"):
            words.append(f"({_expression(token.inside, sources)})")
        elif token.kind == "call" and function == "as.numeric":
            words.append(f"(1 * ({_expression(token.inside, sources)}))")
        elif token.kind == "call":
            if function not in arithmetic.FUNCTIONS:
                message = f"'{token.text}' is not a function that a formula can use. Is a '+' missing after it?"
                raise FormulaError(message, token.position)
            words.append(f"{function}({', '.join(_expression(run, sources) for run in split(token.inside, ','))})")
        elif token.kind == "text" or token.is_sign("|", "||", "~", ",", ":", "=", "%in%"):
            raise FormulaError(f"'{token.text}' cannot be used in arithmetic.", token.position)
        else:
            words.append(token.text)
    return " ".join(words)


def _arguments(call: Token, parameters: Sequence[str]) -> dict[str, _Run]:
    runs = split(call.inside, ",")
    given: dict[str, _Run] = {run[0].text: run[2:] for run in runs if len(run) > 2 and run[1].is_sign("=")}
    unnamed = [run for run in runs if not (len(run) > 2 and run[1].is_sign("="))]
    free = [name for name in parameters if name not in given]
    if set(given) - set(parameters) or len(unnamed) > len(free) or not all(runs):
        raise FormulaError(f"{call.text}() takes: {', '.join(parameters)}.", call.position)
    return given | dict(zip(free, unnamed, strict=False))


def _call(call: Token, label: str) -> Variable:
    function = _function(call)
    given = _arguments(call, _PARAMETERS[function])
    source = read_variable(given.get("x", ()))
    if function in SUMMARIES:
        return Summary(label, source, function)
    if function == "cbind":
        return Counts(label, (source, read_variable(given.get("y", ()))))
    if function == "ave":
        return GroupMean(label, (source, read_variable(given.get("group", ()))))
    if function == "poly":
        degree = _setting(given.get("degree"), 1.0)
        if not 1 <= degree <= MAX_DEGREE or degree != int(degree):
            raise FormulaError(f"The degree of poly() is a whole number from 1 to {MAX_DEGREE}.", call.position)
        return Polynomial(label, source, int(degree), bool(_setting(given.get("raw"), False)))
    if function in ("scale", "standardize", "center"):
        scale = _setting(given.get("scale"), function != "center")
        return Scaled(label, source, _setting(given.get("center"), True), scale)
    return _factor(label, source, given)


def _factor(label: str, source: Variable, given: dict[str, _Run]) -> Factor:
    leading = _levels(given.get("levels") or given.get("ref") or ())
    if isinstance(source, Factor):
        leading, source = leading + source.leading, source.source
    if "contr" in given:
        coding, *extra = given["contr"]
        name = coding.text.lower().removeprefix("contr.")
        if extra or name not in ("treatment", "sum") or (name == "sum" and coding.inside):
            raise FormulaError("C() knows the contrasts Treatment and Sum.", coding.position)
        if name == "sum":
            return Factor(label, source, leading, "sum")
        if coding.inside:
            leading = _levels(_arguments(coding, ("reference",))["reference"]) + leading
    return Factor(label, source, tuple(dict.fromkeys(leading)))


def _levels(tokens: _Run) -> tuple[str, ...]:
    if len(tokens) == 1 and tokens[0].kind in ("call", "brackets") and tokens[0].text in ("c", ""):
        return tuple(level for run in split(tokens[0].inside, ",") for level in _levels(run))
    if len(tokens) == 1 and tokens[0].kind == "text":
        return (tokens[0].text,)
    return (label_of(float(_setting(tokens, 0.0))),) if tokens else ()


def _setting(tokens: _Run | None, default: bool | float) -> bool | float:
    if tokens is None:
        return default
    text = spell(tokens)
    if text in _TRUTHS:
        return _TRUTHS[text]
    if tokens[-1].kind == "number" and (len(tokens) == 1 or (len(tokens) == 2 and tokens[0].is_sign("-"))):
        return float(text)
    raise FormulaError(f"Expected a number, TRUE, FALSE or quoted text, not '{text}'.", tokens[0].position)
