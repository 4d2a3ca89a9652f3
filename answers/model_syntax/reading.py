"""Finds the one model in what was typed or pasted, and hands it to the reader for its program."""

import re
from collections.abc import Mapping

from answers.model_syntax import python, r, stata
from answers.model_syntax.calls import STRING, outside_brackets, read_call, split
from answers.model_syntax.specification import Specification
from answers.verdict import Unreadable
from expressions.errors import quoted
from expressions.typography import plain_characters

_FENCED = re.compile(r"```(?:[\w{}]*\n)?(.*?)```|`([^`]*[~|][^`]*)`", re.DOTALL)
_COMMENT = re.compile(rf"({STRING})|#[^\n]*")
_ASSIGNMENT = re.compile(r"(?!(?:formula|fixed) *=.*,)(?P<name>[\w.]+)\s*(?:<<?-|=(?!=))\s*", re.DOTALL)
_PIPE = re.compile(r"^[\w.]+\s*(?:\|>|%>%)\s*")
# Lines that come with a pasted model, and cannot change it.
_COMPANION = re.compile(
    r"""(?:library|require)\(["']?\w+["']?\)|import statsmodels[\w.]*(?: as \w+)?|import (?:numpy|pandas)(?: as \w+)?"""
    r"|from statsmodels[\w.]* import [\w, ]+|(?:summary|print)\([\w.]+(?:\.summary\(\))?\)"
)
_METHODS = re.compile(r"\w+(\.(?:fit|summary)\(.*)", re.DOTALL)
_SETTING = re.compile(r"""["'{]|(?:dict|list|(?:as\.)?formula|[\w.]*from_components)\(""")
_EXAMPLE = "Write an lme4 formula such as y ~ x + (1 | group), or a call of lmer, lme, mixedlm or Stata's mixed."


def read_specification(text: str, columns: Mapping[str, str]) -> Specification:
    text = re.sub("[‖∥]", "||", plain_characters(text)).replace("\t", " ").strip()
    if fenced := _FENCED.fullmatch(text):
        text = (fenced[1] or fenced[2] or "").strip()
    lines = _stata_lines(text)
    if lines and (command := stata.COMMAND.fullmatch(lines[0])) and not re.match(r"\w+ *~", text):
        if not all(line.startswith("estat ") for line in lines[1:]):
            raise Unreadable("Give one Stata command. To continue it on another line, end the line with ///.")
        return stata.read_stata(command, columns)
    statements = _statements(text)
    if len(statements) > 1:
        raise Unreadable("Give one model, as a single formula or call with nothing else around it.")
    return _read_statement(statements[0] if statements else "")


def _stata_lines(text: str) -> list[str]:
    text = re.sub(r"///[^\n]*\n?(?:> )?|/\*.*?\*/|\n> |\n *(?=\|\|)", " ", text, flags=re.DOTALL)
    lines = (line.partition("//")[0].strip().removeprefix(". ").removesuffix(";") for line in text.split("\n"))
    return [line for line in lines if line and not line.startswith("*")]


def _statements(text: str) -> list[str]:
    if text.startswith(">"):
        text = re.sub(r"(?m)^(?:>>>|>|\.\.\.|\+) ?", "", text)
    text = _COMMENT.sub(lambda match: match[1] or "", text).replace("\\\n", " ")
    text = re.sub(r"(?<=[-+~*:/,=|>%]) *\n\s*|\n\s*(?=[-+~*]|\.fit)", " ", text)
    statements: list[tuple[str, str]] = []
    for line in filter(None, split(text, ";\n")):
        statement = _unassigned(line)
        if _COMPANION.fullmatch(statement):
            continue
        for name, value in statements[:]:
            if name and _is_argument(value) and (filled := _filled_in(statement, name, value)) != statement:
                statements.remove((name, value))
                statement = filled
        if (methods := _METHODS.fullmatch(statement)) and statements:
            statement = statements.pop()[1] + methods[1]
        assigned = _ASSIGNMENT.match(line)
        statements.append((assigned["name"] if assigned else "", statement))
    return [statement for _, statement in statements]


def _is_argument(value: str) -> bool:
    """Whether this is a formula or setting that is often given a name of its own, a line above the call."""
    return len(split(value, "~")) > 1 or _SETTING.match(value) is not None


def _filled_in(statement: str, name: str, value: str) -> str:
    """A value goes in once at most, so that the text cannot grow."""
    argument = rf"(?<=[(,=])\s*{re.escape(name)}\s*(?=[,)])"
    for match in re.finditer(rf"{STRING}|(?P<argument>{argument})", statement):
        if match["argument"]:
            return statement[: match.start()] + value + statement[match.end() :]
    return statement


def _unassigned(statement: str) -> str:
    """Without the name that it is assigned to, or the data that are piped into it."""
    return _PIPE.sub("", statement[assigned.end() :] if (assigned := _ASSIGNMENT.match(statement)) else statement)


def _read_statement(text: str) -> Specification:
    is_formula = len(split(text, "~")) > 1
    if not is_formula and [sign for _, sign in outside_brackets(text)] == ["(", ")"]:
        return _read_statement(_unassigned(text[1:-1].strip()))
    call = None if is_formula else read_call(text)
    if call is None:
        if "~" not in text:
            raise Unreadable(f"This is not a model. {_EXAMPLE}")
        return r.read_bare(text)
    if call.name in ("summary", "print") and not call.tail:
        return _read_statement(call.inside.strip())
    if call.name in ("formula", "as.formula"):
        return r.read_bare(text)
    if call.name in r.FUNCTIONS:
        return r.read_r(call)
    if python.is_statsmodels(call):
        return python.read_statsmodels(call)
    raise Unreadable(f"{quoted(call.name)} is not a function that fits a model here. {_EXAMPLE}")
