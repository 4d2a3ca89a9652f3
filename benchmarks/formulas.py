"""Judging typed formulas, beside sympy's `simplify(a - b) == 0` on the same ones.

Our time runs from the typed text to the verdict. The baseline is handed formulas already parsed, and only those
that are readable and of ordinary size, since it can hang on the others. Each side starts every case with no memory
of earlier answers; ours keeps what it knows of the key, as it does in a class.
"""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, reduce
from pathlib import Path
from statistics import median
from typing import Any

import sympy
from sympy.core.cache import clear_cache

from answers.formula import FormulaBox, FormulaKey
from answers.verdict import Unreadable
from benchmarks.figures import Figure, report
from expressions.tree import Call, Chain, Literal, Name, Node

CASES = Path(__file__).parent.parent / "tests" / "answers" / "cases"
ROUNDS = 3

_ASSUMPTIONS = {"real": {"real": True}, "count": {"positive": True, "integer": True}}
_OPERATORS = {"+": sympy.Add, "-": lambda a, b: a - b, "*": sympy.Mul, "/": lambda a, b: a / b}
_FUNCTIONS = {"abs": sympy.Abs, "logit": lambda p: sympy.log(p / (1 - p)), "expit": lambda x: 1 / (1 + sympy.exp(-x))}


def _sympy(node: Node, box: FormulaBox) -> Any:
    if isinstance(node, Literal):
        return sympy.Rational(node.value)
    if isinstance(node, Name):
        if node.name not in box.symbols:
            return sympy.pi if node.name == "pi" else sympy.E
        return sympy.Symbol(node.name, **_ASSUMPTIONS.get(box.symbols[node.name], {"positive": True}))
    first, *rest = (_sympy(operand, box) for operand in node.operands)
    if isinstance(node, Chain):
        return reduce(lambda a, step: _OPERATORS[step[0]](a, step[1]), zip(node.operators, rest, strict=True), first)
    if isinstance(node, Call):
        return (_FUNCTIONS.get(node.function) or getattr(sympy, node.function))(first, *rest)
    return first ** rest[0] if rest else -first


def _awkward() -> list[tuple[FormulaKey, str]]:
    """Inputs at the limits of length, depth and size."""
    box = FormulaBox(symbols={"tau": "positive", "sigma": "positive", "n": "count", "c": "real"})
    right = "sqrt(tau^2+sigma^2/n)"
    texts = [
        *(right + filler * (1970 // len(filler)) for filler in ("+0", "+c-c", "*n/n", "+1/n-1/n", "+n^99-n^99")),
        *(right + f"+{term}-{term}" * 14 for term in ("log(1+exp(c))", "n^tau", "tanh(c/1e300)", "exp(-999n)")),
        *(f"{right}+{digits}-{digits}" for digits in ("9" * 980, "0." + "0" * 970 + "1")),
        *(opener * 45 + right + ")" * 45 for opener in ("(", "exp(", "abs(")),
        *(
            filler * (2000 // len(filler))
            for filler in ("n", "n^", "(", "|", "{", "²", "½", "e-9", "_{", "a=", "\\bar{", "c ")
        ),
        "(" * 40 + "n+c" + ")^16" * 40,
        f"{right}*(n+c+tau+sigma+1)^16/(n+c+tau+sigma+1)^16",
    ]
    return [(FormulaKey(box=box, value=right), text) for text in texts]


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _simplifies_to_zero(typed: Node, key: Any, box: FormulaBox) -> bool:
    """Building the typed expression is timed too: sympy does much of its simplifying as it builds."""
    return bool(sympy.simplify(_sympy(typed, box) - key) == 0)


@dataclass
class _Times:
    """Seconds for each case: `ours` and `theirs` where the baseline ran, and `every` with its text for all."""

    ours: list[float] = field(default_factory=list)
    theirs: list[float] = field(default_factory=list)
    every: list[tuple[float, str]] = field(default_factory=list)

    def judge(self, key: FormulaKey, text: str) -> float:
        seconds = median(_seconds(partial(key.judge, text)) for _ in range(ROUNDS))
        self.every.append((seconds, text))
        return seconds

    def speed(self, name: str, at_least: float | None = None) -> Figure:
        ours, theirs = median(self.ours), median(self.theirs)
        detail = f"{1000 * ours:.2f} ms against {1000 * theirs:.2f} ms, {len(self.ours)} formulas"
        return Figure(name, theirs / ours, at_least=at_least, detail=detail)


def _time(file: str) -> _Times:
    times = _Times()
    for case in map(json.loads, (CASES / file).read_bytes().splitlines()):
        key = FormulaKey(box=FormulaBox(symbols=case["symbols"]), value=case["key"])
        seconds = times.judge(key, case["typed"])
        if case["tag"] in ("huge", "tiny", "undefined"):
            continue
        try:
            typed, tree = (key.box.trees(key.box.read(text).value)[0] for text in (case["typed"], key.value))
        except Unreadable:
            continue
        clear_cache()
        times.ours.append(seconds)
        times.theirs.append(_seconds(partial(_simplifies_to_zero, typed, _sympy(tree, key.box), key.box)))
    return times


def measure() -> list[Figure]:
    mixed, spellings = _time("symbolic.jsonl"), _time("more_symbolic.jsonl")
    for key, text in _awkward():
        mixed.judge(key, text)
    every = mixed.every + spellings.every
    worst, text = max(every)
    return [
        mixed.speed("Median formula, as fast as simplify", at_least=5),
        # Most of these are the key in another notation, which leaves simplify nothing to do once we have read them.
        spellings.speed("Median respelling of a key, as fast as simplify"),
        Figure(
            "Slowest input, over simplify's median",
            worst / median(mixed.theirs),
            at_most=10,
            detail=f"{1000 * worst:.1f} ms, of {len(every)} inputs: {text[:40]}",
        ),
    ]


if __name__ == "__main__":
    report(measure())
