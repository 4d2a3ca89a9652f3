"""What certification tells an item's author."""

from collections import Counter, defaultdict
from typing import Any

from pydantic import BaseModel, ConfigDict

from question_bank.format.item import Item
from question_bank.parts.base import Failure
from question_bank.variants.values import Certified

MOST_REDRAWN = 0.25
MOST_SHARING_A_KEY = 0.10
FEWEST_TO_JUDGE_A_SHARE = 50
EXAMPLES = 3


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class FailureCount(_Frozen):
    """`examples` are the givens of some draws that failed so."""

    check: str
    part: str
    message: str
    count: int
    examples: list[dict[str, Any]]
    advice: str

    def __str__(self) -> str:
        values = ", ".join(
            f"{name} = {value}" for name, value in self.examples[0].items() if not isinstance(value, dict)
        )
        where = f"{self.check}, part '{self.part}'" if self.part else self.check
        draws = f"{self.count} draw{'s' * (self.count != 1)}{f', such as {values[:200]}' if values else ''}"
        return f"[{where}] {self.message} ({draws}) {self.advice}".strip()


class Spread(_Frozen):
    """How a part's key varies. `share` is that of the commonest."""

    part: str
    commonest: str
    share: float
    distinct: int
    keys: list[str]


class Report(_Frozen):
    """`skipped` counts combinations of givens that `require` rules out, which are not draws."""

    item: str
    wanted: int
    certified: int
    redrawn: int
    skipped: int
    ok: bool
    failures: list[FailureCount]
    spreads: list[Spread]
    combinations: int | None
    warnings: list[str]

    def summary(self) -> str:
        if self.ok:
            return f"{self.item}: {self.certified} certified, {self.redrawn} redrawn"
        return f"{self.item} cannot be certified: {self.failures[0]}"

    def lines(self) -> list[str]:
        spreads = [
            f"Part '{spread.part}': {spread.distinct} different keys; the commonest, {spread.commonest[:60]}, "
            f"in {spread.share:.0%}"
            for spread in self.spreads
        ]
        failures = self.failures if self.ok else self.failures[1:]
        return [self.summary(), *(f"Warning: {warning}" for warning in self.warnings), *map(str, failures), *spreads]


class Tally:
    """Counts the draws of one item as they pass and fail."""

    def __init__(self, item: Item) -> None:
        self.item = item
        self.redrawn = self.skipped = 0
        self._counts: Counter[tuple[str, Failure]] = Counter()
        self._examples: dict[tuple[str, Failure], list[dict[str, Any]]] = defaultdict(list)

    def add(self, part: str, failure: Failure, givens: dict[str, Any]) -> None:
        self._counts[part, failure] += 1
        if len(self._examples[part, failure]) < EXAMPLES:
            self._examples[part, failure].append(givens)

    def report(self, wanted: int, certified: list[Certified]) -> Report:
        failures = [
            FailureCount(
                check=failure.check,
                part=part,
                message=failure.message,
                count=count,
                examples=self._examples[part, failure],
                advice=failure.advice,
            )
            for (part, failure), count in self._counts.most_common(20)
        ]
        spreads = self._spreads(certified)
        return Report(
            item=self.item.id,
            wanted=wanted,
            certified=len(certified),
            redrawn=self.redrawn,
            skipped=self.skipped,
            ok=len(certified) == wanted,
            failures=failures,
            spreads=spreads,
            combinations=self.item.combinations if self.item.combinations < 2**53 else None,
            warnings=self._warnings(certified, spreads) if certified else [],
        )

    def _spreads(self, certified: list[Certified]) -> list[Spread]:
        spreads = []
        for part in self.item.parts:
            labels = [part.key_label(each.keys.parts[part.id].key) for each in certified]
            if keys := [label for label in labels if label is not None]:
                counts = Counter(keys)
                commonest, count = counts.most_common(1)[0]
                share = count / len(keys)
                spreads.append(Spread(part=part.id, commonest=commonest, share=share, distinct=len(counts), keys=keys))
        return spreads

    def _warnings(self, certified: list[Certified], spreads: list[Spread]) -> list[str]:
        warnings = []
        share = self.redrawn / (self.redrawn + len(certified))
        if share > MOST_REDRAWN:
            (_, failure), _ = self._counts.most_common(1)[0]
            warnings.append(f"{share:.0%} of draws were drawn again. Most often: {failure.message} {failure.advice}")
        different = len({each.variant.fingerprint for each in certified})
        if different < len(certified):
            warnings.append(
                f"The item has only {different} different variants, so some of {len(certified)} students share one. "
                "Widen a range or make its step finer."
            )
        warnings += [
            f"{spread.share:.0%} of variants have the key {spread.commonest} for the part '{spread.part}'. "
            "Ask for more decimals, or widen a range."
            for spread in spreads
            if len(certified) >= FEWEST_TO_JUDGE_A_SHARE
            and spread.share >= MOST_SHARING_A_KEY
            and self.item.part(spread.part).kind == "number"
        ]
        return warnings
