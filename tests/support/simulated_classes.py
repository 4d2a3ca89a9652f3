"""Simulated classes with no database, in which one thing at a time can be planted.

With nothing planted a class still has what a real one has: strong and weak students, easy and very hard parts, a trap
that most of the class falls into, parts that tell nothing, near misses, wild guesses, second tries and missing work.
"""

from datetime import date, timedelta

import numpy as np

from grading.insight.statistics.analysis import analyse
from grading.insight.statistics.work import Attempt, Numbers, PartWork, QuestionWork, WrongAnswer

START = date(2027, 1, 4)
PLANTS = ("mistake", "relation", "miskey", "given", "pool")
MISTAKES = {"trap": "The trap", "slip": "A slip", "rare": "A rare mistake"}


def simulate(rng, size, plant=None):
    """Five questions of two parts, of which 4 and 5 are a pool. Plants go in question 1, part "a", or in item 5."""
    strength, drawn = rng.normal(0, 1.2, size), rng.choice([4, 5], size)
    pool_ease = rng.normal(0.5, 1, 2)
    questions = []
    for number in range(1, 6):
        takers = [s for s in range(size) if (number < 4 or drawn[s] == number) and rng.random() < 0.95]
        givens = {s: _givens(rng) for s in takers}
        knack, parts = rng.normal(0, 0.7, size), []
        for at, name in enumerate("ab"):
            here = plant if (number, name) == (1, "a") else None
            ease = pool_ease[at] if number > 3 else 0.8 if here else rng.choice([-2.5, -1, 0, 1, 2, 3])
            slope = 1 if number > 3 or here else rng.choice([0, 0.6, 1, 1.4], p=[0.1, 0.3, 0.4, 0.2])
            ease = max(ease, -1) if slope == 0 else ease
            ease -= 2.5 * (plant == "pool" and number == 5)
            attempts = []
            for s in takers:
                odds = ease + slope * (strength[s] + knack[s]) - 3 * (here == "given" and givens[s]["d"] < 0)
                attempts += _attempts(rng, s, odds, givens[s], name, here)
            parts.append(PartWork(name, "number", attempts, MISTAKES | {"planted": "The planted mistake"}))
        questions.append(
            QuestionWork(number, f"Question {number}", parts, givens, (f"S{number}",), 1 if number > 3 else None)
        )
    return questions


def _givens(rng):
    return {
        "tau2": int(rng.integers(30, 180)) / 20,
        "n": int(rng.integers(8, 31)),
        "d": int(rng.integers(1, 30)) / 10 * int(rng.choice([-1, 1])),
        "story": {"group": str(rng.choice(["clinic", "school", "lake"]))},
    }


def _attempts(rng, student, odds, givens, part, plant):
    keys = {"a": givens["tau2"] / (givens["tau2"] + 9.3), "b": 1 + givens["n"] * givens["tau2"] / 17}
    key, decimals = keys.pop(part), {"a": 3, "b": 1}[part]
    for turn in range(2):
        day, luck = START + timedelta(int(rng.integers(7)) + 7 * turn), rng.random()
        knows = rng.random() < 1 / (1 + np.exp(-odds - turn))
        if (plant == "mistake" and turn == 0 and luck < 0.6) or (not knows and luck > 0.5 and plant != "relation"):
            name = "planted" if plant == "mistake" else str(rng.choice(list(MISTAKES), p=[0.85, 0.1, 0.05]))
            yield Attempt(student, 0, day, (name,))
        elif (knows and plant != "miskey") or (plant == "miskey" and not knows and luck < 0.15):
            yield Attempt(student, 1, day)
            return
        else:
            typed = key * np.exp(rng.normal(0, rng.choice([0.03, 0.2, 1])))
            typed = key**0.5 if knows else 1 - key if plant == "relation" and luck < 0.7 else typed
            while abs(round(typed, decimals) - key) <= 10.0**-decimals / 2:
                typed += rng.normal(0, 3 * 10.0**-decimals)
            numeric = {name: value for name, value in givens.items() if name != "story"}
            numbers = Numbers(round(typed, decimals), 10.0**-decimals, key, numeric, keys)
            yield Attempt(student, 0, day, (), WrongAnswer(str(numbers.value), str(numbers.value), numbers=numbers))
        if rng.random() < 0.4:
            return


def findings_in(seed, size, plant=None):
    return analyse(simulate(np.random.default_rng([seed, size]), size, plant), size)


def flags_in(findings):
    return {"miskey": findings.miskeyed, "relation": findings.shared_answers, "fairness": findings.unfair}


def is_found(findings, plant):
    if plant == "mistake":
        seen = findings.mistakes[0].mistakes
        return max(seen, key=lambda name: seen[name].students.bit_count()) == "planted"
    if plant == "relation":
        return any((p.item, p.part, p.description) == (1, "a", "1 − the key") for p in findings.shared_answers)
    if plant == "miskey":
        return any((part.item, part.part) == (1, "a") for part in findings.miskeyed)
    harder = [one for one in findings.fairness.comparisons if one.flagged and one.difference.value < 0]
    if plant == "pool":
        return any((one.kind, one.item) == ("pool", 5) for one in harder)
    return any((one.item, one.group) == (1, "d negative") for one in harder)
