"""Models written for statsmodels."""

import re
from dataclasses import replace

from answers.model_syntax.calls import Call, read_call, split, string_in
from answers.model_syntax.specification import Block, Specification
from answers.verdict import Unreadable
from expressions.errors import quoted
from mixed_models.formula import parse_formula, parse_terms
from mixed_models.model import quote

_FUNCTION = re.compile(r"(?:\w+\.)*?(mixedlm|MixedLM(?:\.from_formula)?|ols|OLS\.from_formula)")
_COLUMN = re.compile(
    r"""\w+\s*(?:\[\s*["']([^"']+)["']\s*\]|\.loc\[\s*:\s*,\s*["']([^"']+)["']\s*\]|\.(\w+))"""
    r"(?:\.values|\.to_numpy\(\)|\.astype\([^()]*\))*"
)
_COLUMNS = re.compile(r"\w+\s*\[\s*\[([^\[\]]*)\]\s*\](?:\.values|\.to_numpy\(\))?")
_ALL_FREE = r"(?:np|numpy)\.ones\([^()]*(?:\([^()]*\))?\)"
_DIAGONAL = re.compile(r"(?:np|numpy)\.(?:eye|identity)\(\s*(\d+)\s*\)")
_ONE_GROUP = re.compile(r"(?:np|numpy)\.(?:ones|zeros)\(.*\)|\[\s*[01]\s*\]\s*\*\s*len\(\w+\)", re.DOTALL)


def is_statsmodels(call: Call) -> bool:
    return _FUNCTION.fullmatch(call.name) is not None


def read_statsmodels(call: Call) -> Specification:
    free = _free(call.tail)
    read = _from_arrays(call) if call.name.endswith("MixedLM") else _from_formula(call)
    return _restricted(read, free) if free else read


def _from_arrays(call: Call) -> Specification:
    """statsmodels adds no intercept to an array."""
    given = call.arguments(("endog", "exog", "groups", "exog_re"), ("missing", "use_sqrt"))
    response, fixed = (_array(given.get(name, "")) for name in ("endog", "exog"))
    if len(split(response, "+")) > 2 or response.startswith("1"):
        raise Unreadable("The first argument of MixedLM() is the response, which is one column.")
    read = Specification.of(parse_formula(f"{response.removeprefix('0 + ')} ~ {fixed}")).in_family("gaussian")
    effects = parse_terms(_array(given["exog_re"]) if "exog_re" in given else "1")
    return replace(read, blocks=(Block(_group(given.get("groups", "")), effects),))


def _array(text: str) -> str:
    """Columns of the data, as the terms of a formula."""
    call = read_call(text)
    if call and call.name.rpartition(".")[2] == "add_constant" and not call.tail:
        return "1" + _array(call.arguments(("data", "prepend")).get("data", ""))[1:]
    if column := _COLUMN.fullmatch(text):
        return f"0 + {quote(column[1] or column[2] or column[3])}"
    names = [string_in(name) for name in split(listed[1], ",") if name] if (listed := _COLUMNS.fullmatch(text)) else []
    if not names or not all(names):
        raise Unreadable(
            'Name the columns in the call, as in MixedLM(data["y"], sm.add_constant(data[["x"]]), data["group"]), '
            'or use smf.mixedlm("y ~ x", data, groups="group").'
        )
    return " + ".join(["0", *(quote(str(name)) for name in names)])


def _from_formula(call: Call) -> Specification:
    mixed = "mixedlm" in call.name.lower()
    positional = ("formula", "data", *(("re_formula", "vc_formula") if mixed else ()))
    given = call.arguments(positional, ("missing", "eval_env", *(("groups", "use_sparse") if mixed else ())))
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


def _free(tail: str) -> str:
    """The argument `free` of fit(), if it has one. Only fitting and printing may follow the model."""
    free = ""
    while tail:
        method = read_call(tail[1:].strip()) if tail.startswith(".") else None
        if method is None or method.name not in ("fit", "summary"):
            raise Unreadable(f"{quoted(tail)} follows the model. Give only the model, with .fit() if you like.")
        free = dict(method.items()).get("free", free)
        tail = method.tail
    return "" if free == "None" else free


def _restricted(read: Specification, free: str) -> Specification:
    """An identity matrix of free parameters is statsmodels' way to ask for uncorrelated effects."""
    call = read_call(free)
    is_mask = call is not None and call.name.endswith("MixedLMParams.from_components") and not call.tail
    given = call.arguments(("fe_params", "cov_re")) if call and is_mask else {}
    diagonal = _DIAGONAL.fullmatch(given.get("cov_re", ""))
    if not (diagonal and re.fullmatch(_ALL_FREE, given.get("fe_params", "")) and len(read.blocks) == 1):
        raise Unreadable("Write free as MixedLMParams.from_components(np.ones(p), np.eye(q)), with no vc_formula.")
    (block,) = read.blocks
    if int(diagonal[1]) < block.effects.intercept + len(block.effects.terms):
        raise Unreadable(f"{quoted(diagonal[0])} needs a row and a column for each random effect.")
    return replace(read, blocks=(replace(block, structure="diagonal"),))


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
