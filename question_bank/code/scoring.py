"""From what a function returned on each data set to credit, a message and the names of mistakes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from question_bank.code.comparing import (
    Misshapen,
    agrees,
    describe,
    is_repeated,
    misfit,
    split_result,
    structural_faults,
)
from question_bank.code.expected import SAME_FOR_ALL_DATA, CodeKey, Expected, Quantities, Widget, WrongResult
from question_bank.code.printing import print_expected, print_value
from sandbox.languages import Language
from sandbox.replies import Record, Value

Found = Mapping[str, Value]


@dataclass(frozen=True)
class Score:
    credit: Fraction
    message: str
    mistakes: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class _Suspect:
    """Mistakes, the wrong quantities that they would give, and the most of its tolerance that any of those needs."""

    names: tuple[str, ...]
    explains: set[str]
    misfit: float

    def yields_to(self, other: "_Suspect") -> bool:
        """Wide tolerances let one mistake pass for another. Those that cannot be told apart are named together."""
        return self.explains < other.explains or (self.explains == other.explains and self.misfit > other.misfit + 0.1)


def score(
    results: Sequence[Value],
    key: CodeKey,
    widget: Widget,
    weights: Mapping[str, Fraction],
    language: Language,
    rarer: Iterable[WrongResult],
    stopped_short: bool,
) -> Score:
    """A quantity earns its weight if it is right on every set. `rarer` is drawn on only while one is unexplained.

    Where the optimiser `stopped_short` on the student's own data, only the hidden sets can show a mistake.
    """
    found = [split_result(result, list(weights)) for result in results]
    wrong = [name for name in weights if not _matches(name, found, key.right)]
    credit = 1 - sum(weights[name] for name in wrong) / sum(weights.values(), Fraction(0))
    if not wrong:
        return Score(credit, "", (), f"Every quantity is within its tolerance on all {len(results)} sets.")
    lines = [explain_missing(results[0], found[0], widget, language)]
    if right := [name for name in weights if name not in wrong]:
        lines.append(f"Right on all data sets: {', '.join(right)}.")
    lines += [_explain_wrong(name, found[0][name], key.right[0][name]) for name in wrong if name in found[0]]
    reason = "; ".join(_for_staff(name, found, key.right) for name in wrong)
    mistakes = _name_mistakes(wrong, found, key, rarer, slice(int(stopped_short), None))
    return Score(credit, "\n\n".join(filter(None, lines)), mistakes, reason)


def explain_missing(result: Value, found: Found, widget: Widget, language: Language) -> str:
    missing = [name for name in widget.returns if name not in found]
    if not missing:
        return ""
    if found or isinstance(result, Record):
        return f"Your result has nothing named {' or '.join(missing)}."
    container = "a named list" if language == "r" else "a dict"
    return f"{widget.function} returned {describe(result)}. It must return {container} of {', '.join(missing)}."


def _holds(value: Value | None, expected: Expected | None) -> bool:
    try:
        return value is not None and expected is not None and agrees(value, expected)
    except Misshapen:
        return False


def _matches(name: str, found: Sequence[Found], sets: Sequence[Quantities]) -> bool:
    return all(_holds(values.get(name), expected.get(name)) for values, expected in zip(found, sets, strict=True))


def _explain_wrong(name: str, own: Value, expected: Expected) -> str:
    """Only the value from the student's own data is ever described, as the others could spell out hidden data."""
    try:
        if agrees(own, expected):
            return f"{name} is right on your own data, but not on the hidden data sets."
    except Misshapen as fault:
        return f"{name} {fault}."
    returned = f"{name} is not right. On your own data you returned {'; '.join(print_value(own).splitlines())}."
    return " ".join([returned, *structural_faults(own, expected)])


def _for_staff(name: str, found: Sequence[Found], right: Sequence[Quantities]) -> str:
    place = next(n for n, values in enumerate(found) if not _holds(values.get(name), right[n][name]))
    value = print_value(found[place][name])[:300] if name in found[place] else "missing"
    where = f"hidden set {place}" if place else "own data"
    return f"{name} on {where} is {value}, and the key is {print_expected(right[place][name])}"


def _name_mistakes(
    wrong: Sequence[str], found: Sequence[Found], key: CodeKey, rarer: Iterable[WrongResult], telling: slice
) -> tuple[str, ...]:
    def fits(name: str, sets: Sequence[Quantities]) -> bool:
        return _matches(name, found[telling], sets[telling])

    returned = [name for name in wrong if all(name in values for values in found) and not fits(name, key.right)]
    varying = [name for name in key.right[0] if any(each[name] != key.right[0][name] for each in key.right)]
    pasted = [name for name in returned if name in varying and is_repeated([values[name] for values in found])]
    if pasted and all(name in pasted for name in varying if name in found[0]):
        return (SAME_FOR_ALL_DATA,)
    suspects = []
    for wrong_result in key.wrong:
        if behind := {name for name in returned if fits(name, wrong_result.sets)}:
            pairs = zip(found[telling], wrong_result.sets[telling], strict=True)
            worst = max(misfit(values[name], expected[name]) for values, expected in pairs for name in behind)
            suspects.append(_Suspect(wrong_result.names, behind, worst))
    names = [name for each in suspects if not any(map(each.yields_to, suspects)) for name in each.names]
    explained = {name for each in suspects for name in each.explains}
    names += [SAME_FOR_ALL_DATA] * bool(set(pasted) - explained)
    puzzling = {name for name in returned if _is_comparable(found[telling][0][name], key.right[telling][0][name])}
    puzzling -= {*explained, *pasted}
    for wrong_result in rarer if puzzling else ():
        if behind := {name for name in puzzling if fits(name, wrong_result.sets)}:
            names += wrong_result.names
            if not (puzzling := puzzling - behind):
                break
    return tuple(dict.fromkeys(names))


def _is_comparable(value: Value, expected: Expected) -> bool:
    try:
        agrees(value, expected)
    except Misshapen:
        return False
    return True
