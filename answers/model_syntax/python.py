"""Models written for statsmodels' formula interface."""

import re
from dataclasses import replace

from answers.model_syntax.calls import Call, read_call, split, string_in
from answers.model_syntax.specification import Block, Specification
from answers.verdict import Unreadable
from expressions.errors import quoted
from mixed_models.formula import parse_formula, parse_terms

_FUNCTION = re.compile(r"(?:\w+\.)*?(mixedlm|MixedLM(?:\.from_formula)?|ols|OLS\.from_formula)")
_COLUMN = re.compile(
    r"""\w+\s*(?:\[\s*["']([^"']+)["']\s*\]|\.loc\[\s*:\s*,\s*["']([^"']+)["']\s*\]|\.(\w+))"""
    r"(?:\.values|\.to_numpy\(\)|\.astype\([^()]*\))*"
)
_ONE_GROUP = re.compile(r"(?:np|numpy)\.(?:ones|zeros)\(.*\)|\[\s*[01]\s*\]\s*\*\s*len\(\w+\)", re.DOTALL)


def is_statsmodels(call: Call) -> bool:
    return _FUNCTION.fullmatch(call.name) is not None


def read_statsmodels(call: Call) -> Specification:
    if call.name.endswith("MixedLM"):
        raise Unreadable('Use the formula interface: smf.mixedlm("y ~ x", data, groups="group").')
    check_methods(call.tail)
    mixed = "mixedlm" in call.name.lower()
    others = ("missing", "eval_env", *(("groups", "re_formula", "vc_formula", "use_sparse") if mixed else ()))
    given = call.arguments(("formula", "data"), others)
    read = Specification.of(parse_formula(_formula(given.get("formula", ""), "The formula"))).in_family("gaussian")
    if not mixed:
        return read
    group = _group(given.get("groups", ""))
    components = [_formula(value, "A vc_formula") for value in _components(given.get("vc_formula", "{}"))]
    blocks = [Block(group, parse_terms(component), "identity") for component in components]
    # statsmodels supplies a random intercept only when nothing else is asked for.
    if "re_formula" in given or not blocks:
        effects = parse_terms(_formula(given.get("re_formula", "'1'"), "re_formula"))
        if effects.intercept or effects.terms:
            blocks.insert(0, Block(group, effects))
    return replace(read, blocks=tuple(blocks))


def check_methods(tail: str) -> None:
    """Only fitting and printing may follow the model."""
    while tail:
        method = read_call(tail[1:].strip()) if tail.startswith(".") else None
        if method is None or method.name not in ("fit", "summary"):
            raise Unreadable(f"{quoted(tail)} follows the model. Give only the model, with .fit() if you like.")
        if any(name == "free" for name, _ in method.items()):
            raise Unreadable("fit(free=…) cannot be read here. State independent effects with vc_formula.")
        tail = method.tail


def _formula(text: str, what: str) -> str:
    formula = string_in(text)
    if formula is None:
        raise Unreadable(f"{what} must be given in quotes for statsmodels.")
    if "|" in formula:
        raise Unreadable("statsmodels has no (1 | group) terms. Use its groups and re_formula arguments.")
    if "^" in formula:
        raise Unreadable("In a statsmodels formula a power is written **, not ^.")
    return formula


def _group(text: str) -> tuple[str, ...]:
    if name := string_in(text):
        return (name,)
    if column := _COLUMN.fullmatch(text):
        return (column[1] or column[2] or column[3],)
    if _ONE_GROUP.fullmatch(text):
        return ()
    raise Unreadable('mixedlm() needs one grouping column, as in groups="group" or groups=data["group"].')


def _components(text: str) -> list[str]:
    call = read_call(text)
    if call and call.name == "dict" and not call.tail:
        return list(dict(call.items()).values())
    if text.startswith("{") and text.endswith("}"):
        entries = [split(entry, ":") for entry in split(text[1:-1], ",") if entry]
        if all(len(entry) == 2 for entry in entries):
            return list({string_in(name): formula for name, formula in entries}.values())
    raise Unreadable('Write vc_formula out in the call, as in vc_formula={"room": "0 + C(room)"}.')
