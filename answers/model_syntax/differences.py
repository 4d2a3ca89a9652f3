"""How a typed model differs from the one asked for, in the words of the course."""

from collections.abc import Iterator

import numpy as np

from answers.model_syntax.probe import Meaning, Probe, Space
from answers.model_syntax.specification import Block
from mixed_models.model import Terms

_ONE = Terms(True)


def differences(typed: Meaning, key: Meaning, probe: Probe) -> Iterator[str]:
    """Nothing at all when the two are the same model."""
    ours, theirs = typed.specification, key.specification
    if typed.response.shape != key.response.shape or not np.allclose(typed.response, key.response, rtol=1e-10, atol=0):
        yield f"This takes {ours.response.label} as the response, which is not the outcome asked about."
    if ours.family and ours.family != theirs.family:
        yield f"This fits a {ours.family} model, which is not the family that the outcome calls for."
    elif ours.family and ours.link != theirs.link:
        yield f"This uses the {ours.link} link, which is not the one asked for."
    if not np.allclose(typed.offset, key.offset) and not key.means.holds((typed.offset - key.offset)[:, None]):
        yield "This has an offset that was not asked for." if ours.offsets else "This has no offset."
    if not typed.means.equals(key.means):
        yield from list(_in_means(typed, key, probe)) or ["The fixed part describes other means than those asked for."]
    if not typed.covariances.equals(key.covariances):
        yield from dict.fromkeys(_in_covariances(typed, key, probe))
    elif typed.covariances.columns.shape[1] > key.covariances.columns.shape[1]:
        yield "This states a random effect twice, so the data cannot tell its variances apart."
    for extra in ours.extras:
        yield f"This adds {extra}, which the question does not ask for."


def _beyond(terms: Terms, space: Space, probe: Probe) -> list[str]:
    """The terms that the space cannot express."""
    pairs = zip(terms.terms, terms.labels, strict=True)
    return [label for term, label in pairs if not space.holds(probe.columns(Terms(False, (term,))))]


def _in_means(typed: Meaning, key: Meaning, probe: Probe) -> Iterator[str]:
    constant = probe.columns(_ONE)
    if key.means.holds(constant) != typed.means.holds(constant):
        yield "This removes the intercept." if key.means.holds(constant) else "This keeps the intercept."
        return
    groups = {name for block in key.specification.blocks for name in block.group}
    extra = _beyond(typed.specification.fixed, key.means, probe)
    for term, label in zip(typed.specification.fixed.terms, typed.specification.fixed.labels, strict=True):
        if label not in extra:
            continue
        column = term[0].columns[0]
        if len(term) == 1 and column in groups:
            yield f"This makes {column} a fixed effect, with a coefficient for each one, where it should be random."
        elif len(term) == 1 and label in (f"{name}({column})" for name in ("factor", "as.factor", "C")):
            yield f"This treats {column} as categories, with a separate mean for each of its values."
        else:
            yield f"This adds {_named(label)}, which the question does not ask for."
    for label in _beyond(key.specification.fixed, typed.means, probe):
        yield f"The fixed part leaves out {_named(label)}."


def _named(label: str) -> str:
    return f"the interaction {label}" if ":" in label else f"the term {label}"


def _in_covariances(typed: Meaning, key: Meaning, probe: Probe) -> Iterator[str]:
    if not typed.specification.blocks:
        yield "This has no random effect, so it treats rows from the same group as independent."
        return
    ours, theirs = _by_grouping(typed, probe), _by_grouping(key, probe)
    found: list[str] = []
    for grouping, blocks in ours.items():
        if grouping in theirs:
            found += _within(blocks, theirs[grouping], probe)
        elif not all(key.covariances.holds(probe.covariances(block)) for block in blocks):
            found.append(f"This gives each {_unit(blocks)} its own random effect, which the question does not ask for.")
    for grouping, blocks in theirs.items():
        if grouping not in ours and not all(typed.covariances.holds(probe.covariances(block)) for block in blocks):
            found.append(f"This gives no random effect to each {_unit(blocks)}.")
    yield from found or ["The random effects have another covariance structure than the one asked for."]


def _by_grouping(meaning: Meaning, probe: Probe) -> dict[bytes, list[Block]]:
    found: dict[bytes, list[Block]] = {}
    for block in meaning.specification.blocks:
        found.setdefault(probe.together(block.group).tobytes(), []).append(block)
    return found


def _unit(blocks: list[Block]) -> str:
    return " within ".join(blocks[0].group) or "data set"


def _within(ours: list[Block], theirs: list[Block], probe: Probe) -> Iterator[str]:
    """The differences between two sets of effects for the same groups."""
    unit = _unit(ours)
    our_z, their_z = (
        Space(np.hstack([probe.columns(block.effects, block.drops_constant) for block in blocks]))
        for blocks in (ours, theirs)
    )
    constant = probe.columns(_ONE)
    if our_z.holds(constant) != their_z.holds(constant):
        yield f"This gives each {unit} {'its own' if our_z.holds(constant) else 'no random'} intercept."
    for label in (label for block in ours for label in _beyond(block.effects, their_z, probe)):
        yield f"This gives each {unit} its own slope for {label}."
    for label in (label for block in theirs for label in _beyond(block.effects, our_z, probe)):
        yield f"This gives every {unit} the same slope for {label}."
    if not our_z.equals(their_z):
        return
    our_d, their_d = (Space(np.hstack([probe.covariances(block) for block in blocks])) for blocks in (ours, theirs))
    if our_d.equals(their_d):
        return
    if any(
        block.structure in ("identity", "exchangeable") and probe.columns(block.effects).shape[1] > 1 for block in ours
    ):
        yield f"This forces the random effects of each {unit} to share one variance."
    elif their_d.holds(our_d.columns):
        yield f"This forces the random effects of each {unit} to be uncorrelated."
    elif our_d.holds(their_d.columns):
        yield f"This lets the random effects of each {unit} be correlated."
    else:
        yield f"This makes other effects of each {unit} uncorrelated: without a covariance, centring changes the model."
