"""Credit for a later part worked correctly from the student's own earlier answer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product
from typing import Any

from answers.key import Key
from answers.registry import load_key
from answers.verdict import Outcome, Verdict
from expressions.numbers import Rational
from question_bank.format.item import Item
from question_bank.format.problems import DrawError
from question_bank.parts.numeric import NumberPart, NumericPart, shape_of, slips_behind
from question_bank.parts.typed import TypedPart, WithMistakes
from question_bank.variants.certification import draw_at, unmet_requirement
from question_bank.variants.draw import Draw
from question_bank.variants.scope import Scope
from question_bank.variants.values import Keys, Variant

MOST_ASSUMPTIONS = 48
_DRAWS_TO_FIND_A_RANGE = 40


@dataclass(frozen=True)
class Traced:
    """A verdict, and the values that the student may have carried from this answer into later parts.

    `astray` says that those values are not the key's: the answer is wrong, or right only by follow-through.
    """

    verdict: Verdict
    carried: tuple[Any, ...] = ()
    astray: bool = False
    followed: bool = False
    blamed: frozenset[str] = frozenset()


class FollowThrough:
    """Judges the typed parts of one variant, given the student's latest readable answer to each."""

    def __init__(self, item: Item, variant: Variant, keys: Keys, latest: Mapping[str, str]) -> None:
        self._item, self._variant, self._keys, self._latest = item, variant, keys, latest
        self._traced: dict[str, Traced] = {}

    @cached_property
    def _scope(self) -> Scope:
        return Draw.of(self._item, self._variant).scope

    def judge(self, part: TypedPart, typed: str, *, to_carry: bool = False) -> Traced:
        """What a wrong answer carries on is worked out only `to_carry` it, as that may take a fit."""
        key = load_key(self._keys.parts[part.id].key)
        verdict = _judged(key, typed)
        if verdict.outcome in (Outcome.INVALID, Outcome.ERROR):
            return Traced(verdict)
        value = key.box.read(typed).value if to_carry else None
        if verdict.outcome == Outcome.CORRECT:
            return Traced(verdict, (value,))
        earlier = self._earlier(part)
        blamed_in: Mapping[str, Any] = {}
        for assumed in self._assumptions(earlier):
            scope = self._scope.replacing(assumed)
            try:
                own_key = part.key_in(scope)
            except DrawError:
                scope.draw.check_time()  # running out of time is our error, and never a wrong answer
                continue
            if own_key.box != key.box:
                continue
            own = _judged(own_key, typed)
            if own.outcome == Outcome.CORRECT:
                used = {name: earlier[name] for name in assumed}
                also_given_by = {*verdict.mistakes}
                if isinstance(part, NumericPart):
                    also_given_by.update(slip.name for slip in slips_behind(own_key, typed))
                return _followed(used, (value, scope[part.id]) if to_carry else (), also_given_by)
            if own.flagged and not verdict.mistakes:
                verdict = own
            elif own.mistakes and not verdict.mistakes and own.credit >= verdict.credit:
                verdict = replace(own, reason=f"{verdict.reason} The mistake is in working on from their own answer.")
                blamed_in = assumed
        for name in verdict.mistakes:
            if used := self._mistakes_followed(part, name):
                unrounded = self._unrounded(part, name, blamed_in) if to_carry and isinstance(part, NumericPart) else ()
                return _followed(used, (value, *unrounded) if to_carry else (), {*verdict.mistakes} - {name})
        if not to_carry or not isinstance(part, NumericPart):
            return Traced(verdict, astray=True)
        if not verdict.mistakes:
            return Traced(verdict, (value,) if self._is_plausible(part, value) else (), astray=True)
        unrounded = self._unrounded(part, verdict.mistakes[0], blamed_in)
        return Traced(verdict, (value, *unrounded), astray=True, blamed=frozenset(verdict.mistakes))

    def _earlier(self, part: TypedPart) -> dict[str, Traced]:
        used = self._item.reach(part.names) - {part.id}
        for name, earlier in self._item.numeric_parts.items():
            if name in used and name in self._latest and name not in self._traced:
                self._traced[name] = self.judge(earlier, self._latest[name], to_carry=True)
        return {name: traced for name, traced in self._traced.items() if name in used and traced.carried}

    def _mistakes_followed(self, part: TypedPart, mistake: str) -> dict[str, Traced]:
        """The earlier answers that hold a mistake from which, the author says, this one rightly follows."""
        used = {}
        slip = part.mistakes.get(mistake) if isinstance(part, WithMistakes) else None
        for name, blamed in slip.follows.items() if slip else ():
            source = self._item.part(name)
            if isinstance(source, TypedPart) and name in self._latest:
                verdict = _judged(load_key(self._keys.parts[name].key), self._latest[name])
                if blamed in verdict.mistakes:
                    used[name] = Traced(verdict, astray=True, blamed=frozenset(verdict.mistakes))
        return used

    def _assumptions(self, earlier: Mapping[str, Traced]) -> list[dict[str, Any]]:
        """Which of their own values the student may have used. Those that explain the answer most kindly come first."""
        choices = product(*([*traced.carried, None] for traced in earlier.values()))
        assumptions = [
            {name: value for name, value in zip(earlier, values, strict=True) if value is not None}
            for values in islice(choices, MOST_ASSUMPTIONS)
        ]
        return sorted(filter(None, assumptions), key=lambda assumed: sum(earlier[name].astray for name in assumed))

    def _unrounded(self, part: NumericPart, mistake: str, assumed: Mapping[str, Any]) -> tuple[Any, ...]:
        """What the student's calculator still held, having made the mistake."""
        try:
            return (self._scope.replacing(assumed).value(part.mistakes[mistake].value),)
        except DrawError:
            return ()

    def _is_plausible(self, part: NumericPart, value: Any) -> bool:
        """An impossible value, or one that leaves nothing to work out, earns no credit later."""
        if not isinstance(part, NumberPart):
            cells = [cell for row in value for cell in (row if isinstance(row, list) else [row])]
            return shape_of(value) == shape_of(self._scope[part.id]) and not set(cells) <= {0, 1}
        if part.between:
            low, high = map(self._scope.number, part.between)
            return bool(low < value < high and value != 0)
        if part.proportion or part.key.source.endswith(".icc"):
            return bool(0 < value < 1)
        keys = self._item.memory.once(("usual keys", part.id), lambda: self._keys_of_other_variants(part))
        if keys and min(keys) > 0 and not 0 < value < (1 if max(keys) < 1 else value + 1):
            return False
        return value not in (0, 1)

    def _keys_of_other_variants(self, part: NumberPart) -> list[Rational]:
        """Where the author gives no range, these show whether the quantity is positive, or a proportion."""
        if not self._item.reach(part.key.names).isdisjoint(self._item.data):
            return []
        keys = []
        for index in range(_DRAWS_TO_FIND_A_RANGE):
            self._scope.draw.check_time()
            scope = draw_at(self._item, "range", index).scope
            try:
                if not unmet_requirement(scope, with_data=False):
                    keys.append(scope.number(part.key))
            except DrawError:
                continue
        return keys


def _judged(key: Key, typed: str) -> Verdict:
    verdict = key.judge(typed)
    assert verdict is not None
    return verdict


def _followed(used: Mapping[str, Traced], carried: tuple[Any, ...], mistakes: set[str]) -> Traced:
    if not any(traced.astray for traced in used.values()):
        return Traced(Verdict.correct(reason="Agrees with the key worked from their own right answer."), carried)
    blamed = frozenset().union(*(traced.blamed for traced in used.values()))
    second = sorted(mistakes - blamed)
    reason = f"Follows from their own answer to {', '.join(name for name, traced in used.items() if traced.astray)}."
    if second:
        reason += f" It is also what the mistake {', '.join(second)} gives."
    message = (
        "This follows correctly from your earlier answer, so it earns full credit, though that answer was not right."
    )
    verdict = replace(Verdict.correct(message, reason), flagged=bool(second))
    return Traced(verdict, carried, astray=True, followed=True, blamed=blamed)
