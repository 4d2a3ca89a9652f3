"""Stata's `mixed` and its relatives."""

import re
from collections.abc import Mapping
from dataclasses import replace

from answers.model_syntax.calls import split
from answers.model_syntax.specification import Block, Specification, Structure
from answers.model_syntax.stata_terms import read_varlist
from answers.verdict import Unreadable
from expressions.errors import quoted
from mixed_models.formula import parse_formula, parse_terms
from mixed_models.model import quote

_SINGLE_LEVEL = {
    **dict.fromkeys(("reg", "regress"), ("gaussian", "identity")),
    **dict.fromkeys(("logit", "logistic"), ("binomial", "logit")),
    "poisson": ("poisson", "log"),
}
_COMMANDS = {
    **_SINGLE_LEVEL,
    **dict.fromkeys(("mixed", "xtmixed", "meglm"), ("gaussian", "identity")),
    **dict.fromkeys(("melogit", "meqrlogit", "xtmelogit"), ("binomial", "logit")),
    **dict.fromkeys(("mepoisson", "meqrpoisson", "xtmepoisson"), ("poisson", "log")),
    "meprobit": ("binomial", "probit"),
}
COMMAND = re.compile(
    rf"(?:(?:qui|quietly|xi|eststo(?: \w+)?)(?: *: *| +))*({'|'.join(_COMMANDS)}) +(?![ ~=(]|<-)(.*)", re.DOTALL
)
# Capitals are the shortest abbreviation that Stata allows.
_OPTIONS = re.findall(
    r"\w+",
    "NOConstant COVariance RESiduals OFFset Exposure BINomial Family LINK MLe ML REML VARiance STDDEViations "
    "NOLOg NOHEADer NOGRoup NOLRtest NORETable NOFETable NOSTDerr DFMethod DFTABle VCE Robust Level ITERate EMITERate "
    "OR IRr EFORM INTPoints INTMethod LAPlace DIFficult TECHnique COLlinear BASElevels ALLBASElevels CFORMAT ESTMetric",
)
_STRUCTURES: dict[str, Structure] = {
    "UNstructured": "unstructured",
    "INDependent": "diagonal",
    "IDentity": "identity",
    "EXchangeable": "exchangeable",
}
_OPTION = re.compile(r"(\w+)(?:\((.*)\))?")
_NAME = r"[^\W\d]\w*"


def read_stata(line: re.Match[str], columns: Mapping[str, str]) -> Specification:
    """`line` is a match of COMMAND."""
    command, rest = line.groups()
    if line[0].startswith("xi"):
        rest = re.sub(r"(\bi\.\w+)\*(i\.)?", lambda crossing: f"{crossing[1]}##{crossing[2] or 'c.'}", rest)
    fixed, *equations = " ".join(rest.split()).split("||")
    if equations and command in _SINGLE_LEVEL:
        raise Unreadable(f"Stata's {command} has no || part. Random effects need mixed, melogit or mepoisson.")
    if any("|" in part for part in (fixed, *equations)):
        raise Unreadable("In Stata a random part starts with two bars, as in mixed y x || group:")
    varlist, options = _with_options(fixed)
    response, _, predictors = varlist.partition(" ")
    if not re.fullmatch(_NAME, response):
        raise Unreadable(f"The response's name comes first after {command}, as in mixed y x || group:")
    if {"if", "in"} & set(predictors.split()) - set(columns):
        raise Unreadable("Give the model for all the rows, without if or in.")
    terms, drops_constant = read_varlist(predictors, columns, "noconstant" not in options)
    if "covariance" in options:
        raise Unreadable("covariance() belongs after the random part that it describes.")
    blocks: list[Block] = []
    group: tuple[str, ...] = ()
    for equation in equations:
        varlist, own = _with_options(equation)
        level = re.fullmatch(rf"({_NAME}) ?:(.*)", varlist)
        if level is None:
            raise Unreadable("After || come the grouping column and a colon, as in || group:")
        # Each level is nested in those before it.
        group = group if level[1] == "_all" else tuple(dict.fromkeys((level[1], *group)))
        blocks.append(_block(group, level[2].strip(), own, columns))
        options |= own
    return replace(
        _outline(command, response, options), fixed=terms, blocks=tuple(blocks), drops_constant=drops_constant
    )


def _outline(command: str, response: str, options: Mapping[str, str]) -> Specification:
    """All that the command and its options say."""
    family, link = _COMMANDS[command]
    offsets = [
        form.format(options[name]) for name, form in (("offset", "{}"), ("exposure", "log({})")) if name in options
    ]
    left = quote(response)
    if "binomial" in options:
        left = f"cbind({left}, {options['binomial']} - {left})"
    read = Specification.of(parse_formula(" + ".join((f"{left} ~ 1", *(f"offset({offset})" for offset in offsets)))))
    if not _abbreviates(options.get("residuals") or "ind", "INDependent"):
        read = replace(read, extras=("structured residuals",))
    if command != "meglm":
        return read.in_family(family, link)
    name = options.get("family", family)
    return read.in_family("binomial" if name == "bernoulli" else name, options.get("link"))


def _block(group: tuple[str, ...], varlist: str, options: Mapping[str, str], columns: Mapping[str, str]) -> Block:
    structure = None
    if "covariance" in options:
        structure = next((s for name, s in _STRUCTURES.items() if _abbreviates(options["covariance"], name)), None)
        if structure is None:
            raise Unreadable("covariance() takes unstructured, independent, identity or exchangeable.")
    if indicator := re.fullmatch(rf"[Rr]\.({_NAME})", varlist):
        if structure in (None, "identity"):
            return Block(tuple(dict.fromkeys((indicator[1], *group))), parse_terms("1"))
        return Block(group, parse_terms(f"0 + factor({quote(indicator[1])})"), structure or "identity")
    terms, drops_constant = read_varlist(varlist, columns, "noconstant" not in options)
    if not terms.intercept and not terms.terms:
        raise Unreadable("A random part with noconstant needs a variable.")
    return Block(group, terms, structure or "diagonal", drops_constant)


def _with_options(text: str) -> tuple[str, dict[str, str]]:
    varlist, *lists = split(text, ",")
    options = {}
    for word in filter(None, split(re.sub(r" \(", "(", " ".join(lists)), " ")):
        match = _OPTION.fullmatch(word)
        name = match and next((name for name in _OPTIONS if _abbreviates(match[1], name)), None)
        if not match or not name:
            raise Unreadable(f"{quoted(word)} is not a Stata option that can be read here.")
        options[name.lower()] = (match[2] or "").strip()
    return varlist, options


def _abbreviates(word: str, name: str) -> bool:
    return name.lower().startswith(word) and len(word) >= sum(map(str.isupper, name))
