"""A name to the left of an answer, as in `ICC = …` or `deff <- …`, which is ignored."""

import re

from expressions.errors import ExpressionError

_EQUALS = re.compile(r":=|<<?-|[~&]=|(?<![<>=!])=(?!=)|[≈≃≅]")
# What may follow a name: a subscript, a star or square, or arguments as in Cov(y_ij, y_ik) and Var(y | t = 2).
_DECORATION = re.compile(r"_\{[^{}]*\}|\^(?:\{[^{}]*\}|\([^()]*\)|[*2'])|(?<=[\w*'}]) ?(?:\([^()]*\)|\[[^\[\]]*\])")
_NAME = re.compile(r"\{?(?:\\(?!frac|root))?[^\W\d](?:[\w.$' {}]|(?<=[a-z]{3})-(?=[a-z]{3}))*\*?(?:_\w+)?")
_HEADING = re.compile(r"^(?!lambda\b)[A-Za-z]\w*: ")


def without_label(text: str) -> str:
    *labels, answer = _sides(_HEADING.sub("", text))
    if labels == [""]:
        return answer
    if not all(is_label(label) for label in labels):
        raise ExpressionError("Give one answer, without the working. Only a name may stand to the left of “=”.")
    return answer


def is_label(text: str) -> bool:
    for _ in range(2):
        text = _DECORATION.sub("", text)
    return bool(_NAME.fullmatch(text.strip()))


def _sides(text: str) -> list[str]:
    sides, start = [], 0
    for sign in _EQUALS.finditer(text):
        side = text[start : sign.start()]
        if sum(map(side.count, "([{")) <= sum(map(side.count, ")]}")):
            sides.append(side.strip(" "))
            start = sign.end()
    return [*sides, text[start:].strip(" ")]
