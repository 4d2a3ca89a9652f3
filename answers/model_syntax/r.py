"""Models written in R: a bare formula, or a call of lme4, nlme or lm."""

from dataclasses import replace

from answers.model_syntax.calls import Call, read_call, split, string_in
from answers.model_syntax.specification import Block, Specification, Structure
from answers.verdict import Unreadable
from expressions.errors import quoted
from mixed_models.formula import parse_formula, parse_terms

_POSITIONAL = {
    "lmer": ("formula", "data", "REML"),
    "glmer": ("formula", "data", "family"),
    "glmmTMB": ("formula", "data", "family"),
    "lm": ("formula", "data"),
    "glm": ("formula", "family", "data"),
    "lme": ("fixed", "data", "random"),
    "gls": ("model", "data"),
}
FUNCTIONS = frozenset(_POSITIONAL)
_SETTINGS = {"REML", "method", "control", "start", "verbose", "na.action", "contrasts", "nAGQ", "keep.data"}
_EXTRAS = {"weights": "weights", "correlation": "correlated residuals"}
_STRUCTURES: dict[str, Structure] = {
    "pdSymm": "unstructured",
    "pdLogChol": "unstructured",
    "pdNatural": "unstructured",
    "pdDiag": "diagonal",
    "pdIdent": "identity",
    "pdCompSymm": "exchangeable",
}
_NEEDS_GROUP = "nlme needs the grouping column, as in random = ~ 1 | group or random = list(group = ~ 1)."


def read_bare(text: str) -> Specification:
    """A formula, perhaps with the other arguments of a call but not the call itself."""
    items = Call("", text, "").items()
    if any(name == "random" for name, _ in items):
        return read_r(Call("lme", text, ""))
    if any(not name for name, _ in items[1:]):
        raise Unreadable("Give one model, and join its terms with +, not with commas.")
    read = read_r(Call("glmer", text, ""))
    return read if any(name == "family" for name, _ in items) else read.in_family(None)


def read_r(call: Call) -> Specification:
    if call.tail:
        raise Unreadable(f"{quoted(call.tail)} follows the end of the {call.name}() call. Check the brackets.")
    positional = _POSITIONAL[call.name]
    own = {"lme": {"correlation"}, "gls": {"correlation"}}.get(call.name, {"offset"})
    given = call.arguments(positional, {*_SETTINGS, "weights", *own})
    if positional[0] not in given:
        raise Unreadable(f"{call.name}() needs a formula, such as y ~ x.")
    if "~" in given.get("data", ""):
        raise Unreadable(f"The second argument of {call.name}() is the data. In lme(), write random = ~ 1 | group.")
    formula = _formula(given[positional[0]])
    read = Specification.of(parse_formula(f"{formula} + offset({given['offset']})" if "offset" in given else formula))
    if read.blocks and call.name not in ("lmer", "glmer", "glmmTMB"):
        raise Unreadable(f"{call.name}() does not take terms such as (1 | group) in its formula: they are lme4's.")
    if call.name == "lme":
        read = replace(read, blocks=_random(given.get("random", "")))
    extras = tuple(extra for name, extra in _EXTRAS.items() if name in given)
    return replace(read, extras=extras).in_family(*_family(given.get("family", "gaussian")))


def _formula(text: str) -> str:
    call = read_call(text)
    if call and call.name in ("formula", "as.formula") and not call.tail:
        text = call.inside
    return string_in(text) or text


def _family(text: str) -> tuple[str, str | None]:
    call = read_call(text)
    name = call.name if call else string_in(text) or text
    if name not in ("gaussian", "binomial", "poisson", "Gamma", "inverse.gaussian", "quasibinomial", "quasipoisson"):
        raise Unreadable(f"{quoted(name)} is not one of R's families, such as gaussian, binomial and poisson.")
    link = call.arguments(("link",)).get("link") if call else None
    return name, link and (string_in(link) or link)


def _random(text: str) -> tuple[Block, ...]:
    """Each level is nested in those before it."""
    call = read_call(text)
    levels = call.items() if call and call.name == "list" and not call.tail else [("", text)]
    blocks: list[Block] = []
    outer: tuple[str, ...] = ()
    for name, value in levels:
        if name:
            outer = tuple(dict.fromkeys((name, *outer)))
            blocks += _covariance(value, outer)
            continue
        if len(split(value, "|")) != 2 or not value.startswith("~"):
            raise Unreadable(_NEEDS_GROUP)
        within = outer
        for term in parse_formula(f"`the response` ~ ({value[1:]})").random:
            outer = tuple(dict.fromkeys((*term.group, *within)))
            blocks.append(Block(outer, term.effects))
    if not blocks:
        raise Unreadable(_NEEDS_GROUP)
    return tuple(blocks)


def _covariance(text: str, group: tuple[str, ...], default: Structure = "unstructured") -> list[Block]:
    if text.startswith("~"):
        sides = split(text, "|")
        # nlme lets list(id = ~ 1 | id) say the group twice.
        return [Block(group, parse_terms(sides[0] if sides[1:] == [group[0]] else text), default)]
    call = read_call(text)
    if call is None or call.tail or call.name not in (*_STRUCTURES, "pdBlocked"):
        raise Unreadable(f"{quoted(text)} is neither a formula such as ~ 1 nor a class such as pdDiag(~ time).")
    given = call.arguments(("value", "form"), ("pdClass",))
    inner = given.get("form") or given.get("value", "")
    if call.name in _STRUCTURES:
        return _covariance(inner, group, _STRUCTURES[call.name])
    parts = read_call(inner)
    structure = _STRUCTURES.get(string_in(given.get("pdClass", "'pdSymm'")) or "")
    if parts is None or parts.name != "list" or structure is None:
        raise Unreadable("pdBlocked() takes a list, as in pdBlocked(list(pdIdent(~ 1), pdIdent(~ time - 1))).")
    return [block for _, part in parts.items() for block in _covariance(part, group, structure)]
