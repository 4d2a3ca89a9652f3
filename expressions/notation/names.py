"""Every spelling of a question's symbols, and how a run of letters such as `nrho` splits into them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from expressions.errors import ExpressionError, quoted, suggestion
from expressions.notation.markup import GREEK
from expressions.tree import Call, Literal, Name, Node, power

FUNCTION_NAMES = {
    **{name: name for name in ("sqrt", "exp", "log", "abs", "logit", "expit", "root", "sinh", "cosh", "tanh")},
    **{name: name for name in ("log10", "log2", "log1p", "expm1", "pow")},
    **dict.fromkeys(["plogis", "invlogit", "inv.logit", "inv_logit", "ilogit", "logistic", "sigmoid"], "expit"),
    "ln": "log",
    "qlogis": "logit",
    "fabs": "abs",
    "power": "pow",
}
_SYMBOL = re.compile(r"([A-Za-z]+?)(?:_?(bar|hat|tilde))?([0-9]*)(?:_(\w+))?", re.ASCII)
# Standard deviations, whose name with a 2 is by custom the variance.
_DEVIATIONS = ("tau", "sigma")
_NEVER_PRODUCTS = frozenset({"na", "nan", "inf", "none", "null", "no", "and", "or", "mean", "sum", "min", "max", "tan"})


@dataclass(frozen=True)
class SymbolParts:
    """`sigma2_b` is the stem `sigma`, squared, with the subscript `b`; `ybar_j` has the accent `bar`."""

    stem: str
    accent: str
    subscript: str
    squared: bool

    @classmethod
    def of(cls, symbol: str) -> "SymbolParts":
        match = _SYMBOL.fullmatch(symbol)
        if match is None:
            return cls(symbol, "", "", False)
        stem, accent, digits, subscript = match.groups("")
        squared = stem in _DEVIATIONS and digits == "2"
        return cls(stem, accent, subscript if squared else "_".join(filter(None, [digits, subscript])), squared)

    def spellings(self, *, squared: bool) -> Iterator[str]:
        heads = [f"{self.stem}{joint}{self.accent}" for joint in ("", "_", ".")] if self.accent else [self.stem]
        sub = self.subscript
        tails = [f"_{sub}", f"_{{{sub}}}", sub, f".{sub}"] if sub else [""]
        if sub == "b":
            tails.append("_{beta}")  # Unicode has no subscript b, so people paste σᵦ.
        for head in heads:
            for tail in tails:
                if not squared:
                    yield head + tail
                    continue
                if tail != sub or not sub.isdigit():
                    yield f"{head}2{tail}"
                if sub.isalpha() and "{" not in tail:
                    yield f"{head}{tail}2"


class Vocabulary:
    def __init__(self, symbols: tuple[str, ...]) -> None:
        self.symbols = symbols
        self.meanings: dict[str, Node] = {"e": Name("e"), "pi": Name("pi")}
        parts = {symbol: SymbolParts.of(symbol) for symbol in symbols}
        # From the weakest claim on a spelling to the strongest: a symbol's own name always means that symbol.
        for symbol, part in parts.items():
            if part.stem in _DEVIATIONS:
                other = Call("sqrt", (Name(symbol),)) if part.squared else power(Name(symbol), Literal(2))
                self.meanings |= dict.fromkeys(part.spellings(squared=not part.squared), other)
        for symbol, part in parts.items():
            self.meanings |= dict.fromkeys(part.spellings(squared=part.squared), Name(symbol))
        self.meanings |= {symbol: Name(symbol) for symbol in symbols}
        self.longest = max(map(len, [*self.meanings, *FUNCTION_NAMES]))

    def split(self, word: str, is_raised: bool = False) -> list[str] | None:
        """The fewest known names that spell `word`. A function may come first or last."""
        if word in self.meanings or word in FUNCTION_NAMES:
            return [word]
        if word.lower() in FUNCTION_NAMES:
            return [word.lower()]
        if word in GREEK or word.lower() in _NEVER_PRODUCTS:
            return None
        best: dict[int, list[str]] = {0: []}
        for start in range(len(word)):
            before = best.pop(start, None)
            if before is None:
                continue
            for end in range(start + 1, min(start + self.longest, len(word)) + 1):
                piece, last = word[start:end], end == len(word)
                # An e among other letters is far likelier a slip or a word than Euler's number.
                stray = piece == "e" and not (last and is_raised) and "e" not in self.symbols
                known = (piece in self.meanings and not stray) or (piece in FUNCTION_NAMES and (last or not before))
                if known and (end not in best or len(before) + 1 < len(best[end])):
                    best[end] = [*before, piece]
        return best.get(len(word))

    def unknown(self, word: str) -> ExpressionError:
        if word in ("or", "and"):
            return ExpressionError("Give one formula, not several.")
        hint = (
            " To multiply, write *." if word in ("x", "X") else suggestion(word, [*self.symbols, "sqrt", "exp", "log"])
        )
        allowed = f" You can use {', '.join(self.symbols)}." if self.symbols else ""
        return ExpressionError(f"{quoted(word)} is not a symbol of this question.{hint}{allowed}")


vocabulary = lru_cache(maxsize=256)(Vocabulary)
