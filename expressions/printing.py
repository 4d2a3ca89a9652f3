"""Write a formula's tree as plain text or LaTeX, keeping its shape so that a student can check the reading."""

from fractions import Fraction

from expressions.errors import ExpressionError
from expressions.notation.markup import GREEK
from expressions.notation.names import SymbolParts
from expressions.numbers import exact_text
from expressions.tree import Call, Chain, Literal, Name, Node, Operation, is_sum

_SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(5)
_LATEX_GREEK = {name for name in GREEK if name.islower() and name != "omicron"} | {
    *("Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Phi", "Psi", "Omega")
}


def _binding(node: Node) -> int:
    if isinstance(node, Chain):
        return _SUM if is_sum(node) else _PRODUCT
    if isinstance(node, Operation):
        return _POWER if node.operator == "^" else _SIGNED
    return _ATOM


def _digits(node: Literal) -> str:
    if not isinstance(node.value, int | Fraction) or isinstance(node.value, bool):
        raise ExpressionError("A formula can hold only numbers, symbols and functions of them.")
    return exact_text(node.value)


def to_text(node: Node, at_least: int = _SUM) -> str:
    if _binding(node) < at_least:
        return f"({to_text(node)})"
    match node:
        case Literal():
            digits = _digits(node)
            return f"({digits})" if "/" in digits or "-" in digits else digits
        case Name():
            return node.name
        case Call():
            return f"{node.function}({', '.join(map(to_text, node.operands))})"
        case Operation("negate", (operand,)):
            return f"-{to_text(operand, _POWER)}"
        case Operation("^", (base, exponent)):
            return f"{to_text(base, _ATOM)}^{to_text(exponent, _ATOM)}"
        case Chain():
            first, *rest = (to_text(operand, _binding(node) + 1) for operand in node.operands)
            signs = [f" {sign} " if is_sum(node) else sign for sign in node.operators]
            return first + "".join(map(str.__add__, signs, rest))
    raise ExpressionError("A formula can hold only numbers, symbols and functions of them.")


def to_latex(node: Node, at_least: int = _SUM) -> str:
    if _binding(node) < at_least:
        return rf"\left({to_latex(node)}\right)"
    match node:
        case Name():
            return symbol_latex(node.name)
        case Call():
            return _call_latex(node)
        case Operation("negate", (operand,)):
            return f"-{to_latex(operand, _PRODUCT if isinstance(operand, Chain) else _POWER)}"
        case Operation("^", (base, exponent)):
            raised = to_latex(base, _ATOM)
            if "^" in raised and not isinstance(base, Chain | Operation):
                raised = rf"\left({raised}\right)"
            return f"{raised}^{{{to_latex(exponent)}}}"
        case Chain() if is_sum(node):
            first, *rest = (to_latex(operand, _PRODUCT) for operand in node.operands)
            terms = (rf"\left({term}\right)" if term.startswith("-") else term for term in rest)
            return first + "".join(f" {sign} {term}" for sign, term in zip(node.operators, terms, strict=True))
        case Chain():
            return _product_latex(node)
    return to_text(node)


def _product_latex(node: Chain) -> str:
    latex = to_latex(node.operands[0], _SUM if node.operators[0] == "/" else _PRODUCT)
    for sign, operand in zip(node.operators, node.operands[1:], strict=True):
        if sign == "/":
            latex = rf"\frac{{{latex}}}{{{to_latex(operand)}}}"
            continue
        factor = to_latex(operand, _PRODUCT)
        if factor.startswith("-"):
            factor = rf"\left({factor}\right)"
        latex += rf" \cdot {factor}" if factor[0].isdigit() or factor.startswith(r"\frac") else rf"\,{factor}"
    return latex


def _call_latex(node: Call) -> str:
    argument, *more = map(to_latex, node.operands)
    match node.function:
        case "sqrt":
            return rf"\sqrt{{{argument}}}"
        case "root":
            return rf"\sqrt[{more[0]}]{{{argument}}}"
        case "abs":
            return rf"\left|{argument}\right|"
    base = f"_{{{more[0]}}}" if more else ""
    return rf"\operatorname{{{node.function}}}{base}\left({argument}\right)"


def symbol_latex(symbol: str) -> str:
    parts = SymbolParts.of(symbol)
    latex = _word_latex(parts.stem)
    if parts.accent:
        latex = rf"\{parts.accent}{{{latex}}}"
    if parts.subscript:
        latex += f"_{{{_word_latex(parts.subscript)}}}"
    return latex + "^{2}" if parts.squared else latex


def _word_latex(word: str) -> str:
    if word in _LATEX_GREEK:
        return f"\\{word}"
    return word if len(word) < 3 and word.isalnum() else r"\mathrm{" + word.replace("_", r"\_") + "}"
